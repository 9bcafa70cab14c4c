"""The two wire formats: CLOVA Chat Completions v3, and OpenAI-style chat completions."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from sayso.contract.language import tr
from sayso.contract.render import to_json
from sayso.planning.remote.errors import REPHRASE, BadReply, Filtered
from sayso.planning.remote.settings import Service

Json = dict[str, Any]
Shape = TypeVar("Shape")

_OUTPUT_CAP = 1024  # the least that CLOVA takes along with tools
_CAP_WITH_REASONING = 8192


class Call(NamedTuple):
    id: str
    name: str
    arguments: Json | None  # None: they were not a JSON object
    extra_content: Json | None = None  # Gemini signs its calls, and wants that back


class Reply(NamedTuple):
    text: str
    calls: list[Call]


class _Function(Struct):
    name: str
    arguments: Any = None


class _ToolCall(Struct):
    function: _Function
    id: str | None = None
    extra_content: Json | None = None


class _ClovaMessage(Struct, rename="camel"):
    content: str | None = None
    tool_calls: list[_ToolCall] | None = None


class _ClovaResult(Struct, rename="camel"):
    message: _ClovaMessage
    finish_reason: str | None = None


class _ClovaResponse(Struct):
    result: _ClovaResult


class _Message(Struct):
    content: str | None = None
    tool_calls: list[_ToolCall] | None = None
    refusal: str | None = None
    reasoning: Any = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Response(Struct):
    choices: list[_Choice]


class Wire(ABC):
    _calls_key: str
    _id_key: str

    def __init__(self, options: Json) -> None:
        self._options = options

    def body(self, messages: list[Json], tools: list[Json]) -> Json:
        return {"messages": messages, "tools": tools, **self._options}

    def turn(self, reply: Reply, results: list[Json]) -> list[Json]:
        """The model's calls and the result of each, as messages of the history."""
        calls = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": self._packed(call.arguments or {})},
                **({"extra_content": call.extra_content} if call.extra_content else {}),
            }
            for call in reply.calls
        ]
        return [
            {"role": "assistant", "content": "", self._calls_key: calls},
            *(
                {"role": "tool", self._id_key: call.id, "content": data_text(result)}
                for call, result in zip(reply.calls, results, strict=True)
            ),
        ]

    def adapt(self, complaint: str) -> bool:
        """Change the options that the server's complaint names. False if it names none."""
        return False

    @abstractmethod
    def reply(self, content: bytes) -> Reply | None:
        """None: the options were changed, and it is to be asked again."""

    @abstractmethod
    def _packed(self, arguments: Json) -> Json | str: ...


class _Clova(Wire):
    _calls_key, _id_key = "toolCalls", "toolCallId"

    def __init__(self, service: Service) -> None:
        # No temperature: it does not act on the call that picks tools.
        thinking = {"maxCompletionTokens": _OUTPUT_CAP, "thinking": {"effort": "none"}}
        cap = thinking if service.model.upper() == "HCX-007" else {"maxTokens": _OUTPUT_CAP}
        super().__init__({"toolChoice": "auto", **cap})

    def reply(self, content: bytes) -> Reply:
        result = _decoded(content, _ClovaResponse).result
        return _reply(result.message, result.finish_reason)

    def _packed(self, arguments: Json) -> Json:
        return arguments


class _OpenAIStyle(Wire):
    _calls_key, _id_key = "tool_calls", "tool_call_id"

    def __init__(self, service: Service) -> None:
        is_openai, model = service.host == "api.openai.com", service.model.upper()
        options = {
            "model": service.model,
            "max_completion_tokens" if is_openai else "max_tokens": _OUTPUT_CAP,
            "temperature": 0,
            "parallel_tool_calls": True,
        }
        if model == "HCX-007" or not (is_openai or model.startswith("HCX")):
            options["reasoning_effort"] = "none"
        super().__init__(options)

    def adapt(self, complaint: str) -> bool:
        options, before = self._options, dict(self._options)
        if "reasoning" in complaint and not options.pop("reasoning_effort", None):
            options["reasoning_effort"] = "none"
        if "max_tokens" in complaint and "max_tokens" in options:
            options["max_completion_tokens"] = options.pop("max_tokens")
        for name in ("temperature", "parallel_tool_calls"):
            if name in complaint:
                options.pop(name, None)
        return options != before

    def reply(self, content: bytes) -> Reply | None:
        choices = _decoded(content, _Response).choices
        if not choices:
            raise _not_a_completion()
        if choices[0].finish_reason == "content_filter" or choices[0].message.refusal:
            raise Filtered(str(REPHRASE))
        message, finish_reason = choices[0].message, choices[0].finish_reason
        # Reasoning counts against the cap, and some models cannot turn it off.
        has_reasoned = message.reasoning or not (message.content or message.tool_calls)
        if finish_reason == "length" and has_reasoned and self._raise_cap():
            return None
        return _reply(message, finish_reason)

    def _raise_cap(self) -> bool:
        name = "max_tokens" if "max_tokens" in self._options else "max_completion_tokens"
        before, self._options[name] = self._options[name], _CAP_WITH_REASONING
        return bool(before != _CAP_WITH_REASONING)

    def _packed(self, arguments: Json) -> str:
        return to_json(arguments)


def wire_for(service: Service) -> Wire:
    return _Clova(service) if service.provider == "clova" else _OpenAIStyle(service)


def data_text(value: object) -> str:
    """JSON in which a file's name cannot pass for a chat template's mark, such as <|im_end|>."""
    return to_json(value).replace("<", "\\u003c")


def _decoded(content: bytes, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(content, type=shape)
    except (ValueError, RecursionError):
        raise _not_a_completion() from None


def _not_a_completion() -> BadReply:
    return BadReply(
        tr(
            "Try again. If it goes on, check the address with `sayso doctor`.",
            "다시 시도하세요. 계속되면 `sayso doctor`로 주소를 확인하세요.",
        )
    )


def _reply(message: _ClovaMessage | _Message, finish_reason: str | None) -> Reply:
    if finish_reason == "length":
        raise BadReply(
            tr(
                "The reply was cut off. Ask for less at once.",
                "응답이 도중에 끊겼습니다. 요청을 나눠서 해 보세요.",
            )
        )
    calls = [
        Call(
            call.id or f"call_{number}",
            call.function.name,
            _object(call.function.arguments),
            call.extra_content,
        )
        for number, call in enumerate(message.tool_calls or [])
    ]
    return Reply((message.content or "").strip(), calls)


def _object(arguments: object) -> Json | None:
    """Servers send a JSON string or the object itself, and for no arguments also nothing."""
    if isinstance(arguments, str) and arguments.strip():
        try:
            arguments = msgspec.json.decode(arguments)
        except (ValueError, RecursionError):
            return None
    arguments = arguments or {}
    return arguments if isinstance(arguments, dict) else None
