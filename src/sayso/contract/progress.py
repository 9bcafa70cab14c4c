"""Long work says how far it is. Whoever watches may stop it by raising `Cancelled`."""

import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str, int, int | None], None]  # label, done, total
Listener = Callable[[str], None]  # the next lines of a result that is not complete yet

_SECONDS_BETWEEN_CALLS = 0.1
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def watched_by(watcher: Watcher | None, listener: Listener | None = None) -> Iterator[None]:
    watching, listening = _watcher.set(watcher), _listener.set(listener)
    try:
        yield
    finally:
        _watcher.reset(watching)
        _listener.reset(listening)


def show_early(lines: str) -> None:
    """Pass on the next lines of a command's output. Its result must still hold all of them."""
    if listener := _listener.get():
        listener(lines)


def track(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """`items`, unchanged, with the watcher told of the count between them."""
    watcher = _watcher.get()
    if watcher is None:
        return items
    return _tracked(items, label, len(items) if isinstance(items, Sized) else total, watcher)


def _tracked(
    items: Iterable[Item], label: str, total: int | None, watcher: Watcher
) -> Iterator[Item]:
    due = 0.0
    for done, item in enumerate(items):
        if time.monotonic() >= due:
            watcher(label, done, total)
            due = time.monotonic() + _SECONDS_BETWEEN_CALLS
        yield item


def tell(label: str, done: int, total: int | None) -> None:
    """For work that is waited for, not looped over."""
    if watcher := _watcher.get():
        watcher(label, done, total)
