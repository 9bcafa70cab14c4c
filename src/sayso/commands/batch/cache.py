"""What a batch has made, kept for the next rehearsal of it.

A plan is rehearsed for its preview, again on confirmation, and again after each earlier step.
The files wait in a private temporary folder, which goes when neither a view nor this cache holds
it. Nothing is stored for another process, as it would be a copy of the user's documents.
"""

import os
import threading
import weakref
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import ExitStack
from itertools import count
from typing import Any, NamedTuple

from sayso.workspace.scratch import scratch_folder

_MOST_BATCHES = 4


class Scratch:
    def __init__(self) -> None:
        held = ExitStack()
        self._folder = held.enter_context(scratch_folder())
        self._names = count()
        weakref.finalize(self, held.close)

    def path(self) -> str:
        return os.path.join(self._folder, str(next(self._names)))


class Kept(NamedTuple):
    answer: Any
    path: str
    scratch: Scratch  # which holds `path`


Batch = dict[Hashable, Kept]

_batches: OrderedDict[Hashable, Batch] = OrderedDict()
_lock = threading.Lock()


def recall(settings: Hashable) -> Batch:
    with _lock:
        return _batches.get(settings, {})


def keep(settings: Hashable, batch: Batch) -> None:
    with _lock:
        _batches[settings] = batch
        _batches.move_to_end(settings)
        while len(_batches) > _MOST_BATCHES:
            _batches.popitem(last=False)


def forget(settings: Hashable) -> None:
    with _lock:
        _batches.pop(settings, None)


def identity(path: str) -> Hashable:
    """Differs once the file has been written to, even if its size and time were put back."""
    try:
        status = os.stat(path)
    except OSError:
        return object()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
