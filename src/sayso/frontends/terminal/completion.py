"""Tab completes commands, their options, and the names in the workspace."""

import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from sayso.commands import registry
from sayso.commands.fields import fields_of
from sayso.commands.words import quote
from sayso.contract.screen import one_line
from sayso.session import Session
from sayso.session.suggestions import names_starting

# The word being typed: from an open quote, or else from the last space.
_LAST_WORD = re.compile(r'(?:"[^"]*"\S*\s+|[^"\s]\S*\s+|\s+)*(.*)', re.DOTALL)


class SaysoCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        step = document.text_before_cursor.rpartition("&&")[2].lstrip()
        word = found[1] if (found := _LAST_WORD.match(step)) else ""
        for text, shown, meaning in self._options(step, word):
            yield Completion(text, -len(word), one_line(shown), meaning)

    def _options(self, step: str, word: str) -> Iterator[tuple[str, str, str]]:
        if word == step:
            for command in registry.offered_at("terminal"):
                if command.name.startswith(word):
                    yield command.name + " ", command.name, str(command.summary)
        elif word.startswith("-"):
            for command in registry.family(step.split()[0]):
                for field in fields_of(command.arguments):
                    if field.option.startswith(word) and not field.parameter.positional:
                        yield field.option, field.option, str(field.parameter.help)
        for name in names_starting(self._session, word.replace('"', "")):
            yield quote(name), name, ""
