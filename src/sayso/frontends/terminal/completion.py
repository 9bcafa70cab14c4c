"""Tab completes commands, their options, and the names in the workspace."""

from collections.abc import Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from sayso.contract.screen import one_line
from sayso.session import Session
from sayso.session.suggestions import completions


class SaysoCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        word, options = completions(self._session, document.text_before_cursor)
        for text, shown, meaning in options:
            yield Completion(text, -len(word), one_line(shown), meaning)
