"""Commands as the tools that a model is offered, and its calls as steps."""

from functools import cache
from typing import Any

from sayso.commands.framework import registry
from sayso.commands.framework.declaration import Command
from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.schemas import arguments_schema, tool_name
from sayso.commands.framework.step import Step, make_step, unknown_command
from sayso.commands.selection.arguments import Selection
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.planning.remote.budget import tokens
from sayso.planning.remote.wires import Call, Json

ASK_USER = "ask_user"
LOAD_TOOLS = "load_tools"

_MAX_COMMANDS = 12  # NAVER suggests 10 to 20 tools at most
_NOT_SHOWN = ("limit", "offset", "max_findings", "omit")
_SELECTING = {f.name: f.parameter.help.en for f in fields_of(Selection) if f.name not in _NOT_SHOWN}


@cache
def commands() -> dict[str, Command[Any]]:
    """What a model may call, by the tool's name."""
    return {tool_name(command.name): command for command in registry.offered_at("planner")}


def selection_legend() -> str:
    """Many tools share these arguments, so the prompt explains them once."""
    return "; ".join(f"{name}: {meaning}" for name, meaning in _SELECTING.items())


def _tool(name: str, description: str, parameters: Json) -> Json:
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def _taking(name: str, schema: Json) -> Json:
    return {"type": "object", "properties": {name: schema}, "required": [name]}


OWN_TOOLS = [
    _tool(
        ASK_USER,
        "Ask the user, in their language, when the request is unclear or cannot be done in full",
        _taking("question", {"type": "string"}),
    ),
    _tool(
        LOAD_TOOLS,
        "Get the tools for supportedCommands that you need and do not have",
        _taking("names", {"type": "array", "items": {"type": "string"}}),
    ),
]


def tools_for(wanted: list[Command[Any]], room: int) -> list[Json]:
    """The first of `wanted` in any case, and whichever of the others fit in `room` tokens."""
    tools: list[Json] = []
    room -= tokens(OWN_TOOLS)
    for command in {command.name: command for command in wanted}.values():
        tool = _command_tool(command)
        if not tools or (tokens(tool) <= room and len(tools) < _MAX_COMMANDS):
            tools.append(tool)
            room -= tokens(tool)
    return tools + OWN_TOOLS


def _command_tool(command: Command[Any]) -> Json:
    schema = arguments_schema(command, "planner")
    for name, shape in list(schema["properties"].items()):
        if name in _NOT_SHOWN:
            del schema["properties"][name]
        elif _SELECTING.get(name) == shape["description"]:
            del shape["description"]
    return _tool(tool_name(command.name), command.summary.en, schema)


def step_of(call: Call) -> Step:
    """Any command that planners may use, also one that was not offered this time."""
    command = commands().get(tool_name(call.name))
    if command is None:
        raise unknown_command(call.name[:64])
    if call.arguments is None:
        raise UsageError(tr("The arguments are not a JSON object.", "인자가 JSON 객체가 아닙니다."))
    lists = {field.name for field in fields_of(command.arguments) if field.many}
    values = {
        name: listed(value) if name in lists else value
        for name, value in call.arguments.items()
        if value is not None
    }
    return make_step(command.name, **values)


def listed(value: object) -> list[object]:
    """Models often give one value where a list is due."""
    return value if isinstance(value, list) else [value]
