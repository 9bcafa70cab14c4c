"""Tells a typed command from a request that merely starts like one."""

import re

from sayso import system
from sayso.commands.framework import registry
from sayso.commands.framework.doors import Door
from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.commands.framework.step import Step, make_step, parse_line
from sayso.contract.errors import Missing, Refused, SaysoError, UsageError
from sayso.contract.language import tr
from sayso.planning.reading import Reading, Situation

_QUOTED = re.compile(r"""(?<!\S)("[^"]*"|'[^']*')""")
_SENTENCE = re.compile(
    r"\s(an|the|to|into|in|on|for|with|from|of|and|then|named|called|saying|folder|directory|all|"
    r"my|me|it|that|this|please|pls|files?|here|up|back|everything|좀|폴더|하나|ㄱㄱ)(\s|$)"
    r"|\s\S*(줘|주세요|줄래|해봐|할래|해라|하자)[?!.]*$",
    re.IGNORECASE,
)
_OPTION = re.compile(r"\s--?[a-zA-Z]")
_FOR_THE_SHELL = re.compile(r"sayso (ask|serve|start|demo|doctor|shortcut)\b")


def read_exactly(line: str, situation: Situation, door: Door) -> Reading | None:
    """None: it is a request. An `error` that is not `final` stands if no planner does better."""
    if verb := _FOR_THE_SHELL.match(line):
        return Reading("exact", error=_already_inside(verb[0]), final=True)
    line = line.removeprefix("sayso ")  # pasted from the manual or a suggestion
    line = re.sub(r"^cd(?=\.\.|[\\/])", "cd ", line)  # as Windows' own prompt allows
    if re.split(r"[\s;|&<>`]", line, maxsplit=1)[0] not in registry.names():
        return None
    line = re.sub(r"^(\S+)( [\w-]+)? (--help|-h)$", r"help \1", line)
    bare = _QUOTED.sub('""', line)
    has_syntax = "&&" in bare or _OPTION.search(bare) is not None
    is_sentence = not has_syntax and _SENTENCE.search(bare) is not None
    try:
        steps = parse_line(line)
    except Refused as error:
        prose = is_sentence and not re.search(r"[|`<]|\$\(|(?<!-)>|;\s*\S+ [-/.~*]", bare)
        return None if prose else Reading("exact", error=error, final=True)
    except SaysoError as error:
        return Reading("exact", error=error, final=has_syntax)
    if has_syntax:
        return Reading("exact", steps)
    return _if_meant(steps[0], is_sentence, bare, situation, door)


def _already_inside(command: str) -> UsageError:
    return UsageError(
        tr(
            f"`{command}` is for your system's terminal, and this is sayso already.",
            f"sayso 안이 아니라 컴퓨터의 터미널에서 쓰는 명령어입니다: {command}",
        ),
        tr("Here, type just the request.", "여기서는 하고 싶은 일만 적으세요."),
    )


def _if_meant(
    step: Step, is_sentence: bool, bare: str, situation: Situation, door: Door
) -> Reading | None:
    # These make new names, so that any sentence would pass for their arguments.
    if step.name in ("mkdir", "write") and is_sentence and len(bare.split()) > 2:
        return None
    if step.command.name == "trash list" and "text" in step.values and " list" not in bare:
        return None  # "trash a.txt" asks to remove it
    if step.name == "write" and "." not in step.values["path"] and '""' not in bare:
        return None
    if step.name in ("grep", "mv", "cp", "rename") and is_sentence and len(bare.split()) > 3:
        return None
    if step.name == "open" and step.values and not system.has_desktop():
        step = make_step("cat", **step.values)  # with no window to open it in, it is shown here
    if not step.values:
        return Reading("exact", [step])
    with view_for(situation.bounds, door) as view:
        error = rehearse([step], view, situation.cwd, door)[0].error
    if isinstance(error, Missing | UsageError):
        return Reading("exact", [step], error=error)
    return Reading("exact", [step])
