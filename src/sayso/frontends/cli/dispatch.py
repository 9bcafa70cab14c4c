"""From `sys.argv` to a report on stdout and an exit code."""

import errno
import os
import re
import sys
import time
from contextlib import suppress
from importlib import import_module
from typing import Any, TextIO

from sayso import system
from sayso.commands.framework import registry
from sayso.commands.framework.declaration import Declaration
from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.options import take_options
from sayso.commands.framework.step import Step, parse_step, unknown_command
from sayso.commands.framework.syntax import parse_arguments, typed_arguments
from sayso.contract.errors import Cancelled, SaysoError, from_os_error, unexpected
from sayso.contract.language import Text, speaking
from sayso.contract.log import echo_to_stderr
from sayso.contract.render import escaped, render
from sayso.contract.report import VERSION, ExitCode, Report
from sayso.frontends.cli import verbs
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.frontends.screen import act_on_screen, progress_on_stderr
from sayso.session.plan import outcome_of

_SAYSO = Declaration(name="sayso", arguments=Options, summary=Text("", ""))
_WRITES_AT_ONCE, _SECONDS_BETWEEN_WRITES = 100, 0.05


def dispatch(argv: list[str]) -> int:
    options = _salvaged_options(argv)
    tool = "sayso"
    with speaking(options.lang):
        try:
            values, words = take_options(fields_of(Options), argv, last_wins=True)
            options = typed_arguments(_SAYSO, values)
            echo_to_stderr(options.log_level or "error")
            tool = words[0] if words and words[0] in (*registry.names(), *verb_names()) else tool
            answer = _answer(words, options)
        except KeyboardInterrupt:
            answer = _error_answer(tool, Cancelled())
        except SaysoError as error:
            answer = _error_answer(tool, error)
        except Exception as error:
            answer = _error_answer(tool, unexpected(error))
        return _print(answer, options)


def _salvaged_options(argv: list[str]) -> Options:
    """The format and language, so that even a mistake in another option is reported in them."""
    values: dict[str, Any] = {}
    for field in fields_of(Options):
        if field.name in ("format", "lang"):
            with suppress(SaysoError):
                value = take_options([field], argv, last_wins=True)[0].get(field.name)
                values |= {field.name: value} if value in field.choices else {}
    return Options(**values)


def verb_names() -> tuple[str, ...]:
    return registry.module_names(verbs.__path__[0])


def find_verb(name: str) -> Verb[Any]:
    verb: Verb[Any] = import_module(f"{verbs.__name__}.{name.replace('-', '_')}").VERB
    return verb


def run_verb(words: list[str], options: Options) -> Answer:
    verb = find_verb(words[0])
    return verb.run(parse_arguments(verb, words[1:]), options)


def _answer(words: list[str], options: Options) -> Answer:
    if options.version:
        return Answer(Report(tool="sayso", data={"output": f"sayso {VERSION}"}))
    if words[:1] == ["help"] and (len(words) == 1 or words[1] in verb_names()):
        return _help(words[1:], "help")
    if options.help:
        return _help(words, words[0] if words else "help")
    if not words or words[0] in verb_names():
        return run_verb(words or ["terminal"], options)
    if words[0] not in registry.names():
        request = " ".join(words)
        # Only what is safe to paste between double quotes is echoed.
        is_plain = re.fullmatch(r"[\w .,?'/-]{1,200}", request)
        raise unknown_command(words[0], verb_names(), request if is_plain else "...")
    return _run_command(words, options)


def _run_command(words: list[str], options: Options) -> Answer:
    step = parse_step(words)
    if step.command.name == "routine run":
        return _run_routine(step, options)
    session = options.open_session()
    early = _EarlyOutput()
    # Under another command, such as `save`, a search's lines are not the output.
    is_streamed = words[0] == "grep" and options.format == "text" and sys.stdout
    with progress_on_stderr(early.add if is_streamed else None):
        plan = session.preview([step]) if options.dry_run else session.run([step])
    if early.writes:
        report = plan.command_report()
        report.data["output"] = report.data["output"][early.length :]
        return Answer(report, plan.exit_code, plan=plan)
    result = plan.outcomes[0].result if plan.outcomes else None
    page = result and {"html": result.html, "markdown": result.markdown}.get(options.format)
    return Answer(plan.command_report(), plan.exit_code, page() if page else None, plan)


def _run_routine(step: Step, options: Options) -> Answer:
    """It comes to a plan of many steps, which is shown and asked about as a request's is."""
    return run_verb(["ask", *(["--yes"] if step.values.get("yes") else []), step.line], options)


class _EarlyOutput:
    """Prints the start of a report as it comes. A flood is gathered into fewer writes."""

    def __init__(self) -> None:
        self.writes = self.length = 0
        self._waiting: list[str] = []
        self._due = 0.0

    def add(self, lines: str) -> None:
        self._waiting.append(lines)
        if self.writes < _WRITES_AT_ONCE or time.monotonic() >= self._due:
            text = "\n".join([*self._waiting, ""])
            self.writes, self.length = self.writes + 1, self.length + len(text)
            self._waiting, self._due = [], time.monotonic() + _SECONDS_BETWEEN_WRITES
            with suppress(OSError):  # the rest of the report meets the same error, and answers it
                _write(sys.stdout, text)


def _help(words: list[str], tool: str) -> Answer:
    from sayso.frontends.cli.manual import manual

    described = [find_verb(name) for name in verb_names() if words[:1] in ([], [name])]
    return Answer(Report(tool=tool, data={"output": manual(words, described)}))


def _error_answer(tool: str, error: SaysoError) -> Answer:
    data: dict[str, Any] = (
        {"outcome": outcome_of(error), "steps": [], "changes": []}
        if tool in ("ask", "confirm")
        else {}
    )
    return Answer(error.report(tool, data), error.exit_code)


def _write(stream: TextIO, text: str) -> None:
    """As bytes, so that it is UTF-8 with the same line ends on every system."""
    stream.buffer.write(text.encode(errors="replace"))
    stream.flush()


def _print(answer: Answer, options: Options) -> int:
    """Returns the exit code."""
    text = answer.raw or (render(answer.report, options.format) if answer.report else "")
    if options.format == "json" and not system.PIPES_ARE_UTF8:
        text = escaped(text)
    only_an_error = answer.code > ExitCode.FINDINGS and not (answer.plan and answer.plan.question)
    stream = sys.stderr if options.format == "text" and only_an_error else sys.stdout
    try:
        if text and stream:
            _write(stream, text if text.endswith("\n") else f"{text}\n")
        if answer.plan and options.format == "text":
            act_on_screen(answer.plan)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or it fails again at exit
        # A reader that has had enough, such as `head`, is no failure. Windows says EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            print(from_os_error(error, "stdout").message, file=sys.stderr)
            return ExitCode.FAILURE
    return answer.code
