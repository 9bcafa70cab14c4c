"""One function over many files, on every core once that pays for starting processes."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from sayso import system
from sayso.contract.language import Language, current_language, speaking
from sayso.contract.progress import track

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_CHUNKS_PER_CORE = 16
_MOST_WORKERS = 61  # Windows refuses a larger pool


def in_parallel(
    work: Callable[[Item], Answer], items: Sequence[Item], label: str, expected: float = 0
) -> Iterator[Answer]:
    """`work(item)` for each item, in order. `work`, items and answers must pickle.

    `expected` is a guess of the seconds for all of them, used until the first has been timed.
    """
    yield from track(_answers(work, items, expected), label, len(items))


def _answers(
    work: Callable[[Item], Answer], items: Sequence[Item], expected: float
) -> Iterator[Answer]:
    cores = min(os.cpu_count() or 1, _MOST_WORKERS)
    forks = system.FORKS_SAFELY and threading.active_count() == 1
    start_cost = 0.03 if forks else 0.5
    started = time.monotonic()
    for done, item in enumerate(items):
        left = len(items) - done
        expected = (time.monotonic() - started) / done * left if done else expected
        if cores > 1 and left > 1 and expected > 2 * start_cost:
            yield from _pooled(work, items[done:], min(cores, left), forks=forks)
            return
        yield _leaving_nothing(work, item)


def _pooled(
    work: Callable[[Item], Answer], items: Sequence[Item], workers: int, *, forks: bool
) -> Iterator[Answer]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        workers,
        multiprocessing.get_context("fork" if forks else "spawn"),
        initializer=_start_worker,
    )
    chunk = max(1, len(items) // (workers * _CHUNKS_PER_CORE))
    try:
        yield from pool.map(partial(_in_language, current_language(), work), items, chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C means
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _in_language(language: Language, work: Callable[[Item], Answer], item: Item) -> Answer:
    with speaking(language):
        return _leaving_nothing(work, item)


def _leaving_nothing(work: Callable[[Item], Answer], item: Item) -> Answer:
    answer = work(item)
    gc.collect(0)  # a few objects in a cycle can hold a whole document's tree
    return answer
