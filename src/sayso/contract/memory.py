"""A clear message in place of a library that aborts or hangs when it cannot get memory."""

import os
import sys

from sayso.contract.errors import Failure
from sayso.contract.language import size_text, tr

# The address space that polars takes as it starts: its code, and the stacks of its threads.
_POLARS_BYTES, _POLARS_BYTES_A_CORE = 320 * 1024**2, 10 * 1024**2
_M_ARENA_MAX = -8


def out_of_memory(detail: str = "") -> Failure:
    message = tr("There is not enough memory for this.", "메모리가 모자랍니다.")
    return Failure(
        f"{message} {detail}".rstrip(),
        tr(
            "Close other programs or raise the limit (`ulimit -v`), or take fewer files at once.",
            "다른 프로그램을 닫거나 한도(`ulimit -v`)를 높이거나, 파일을 나누어 처리하세요.",
        ),
        rule_id="memory",
    )


class _ImportGuard:
    """Finds no module. It only sees polars asked for, from whichever module does so first."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "polars" and sys.platform == "linux":
            _check_room(_POLARS_BYTES + _POLARS_BYTES_A_CORE * len(os.sched_getaffinity(0)))


def _check_room(size: int) -> None:
    import resource

    limits = (resource.getrlimit(limit)[0] for limit in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    if any(limit != resource.RLIM_INFINITY for limit in limits):
        import ctypes
        import mmap

        # Or glibc would set aside 64 MB for each thread, until none is left to start the next.
        getattr(ctypes.CDLL(None), "mallopt", lambda *_: 0)(_M_ARENA_MAX, 1)
        try:
            mmap.mmap(-1, size, mmap.MAP_PRIVATE).close()
        except (OSError, MemoryError) as error:
            needed = size_text(size)
            detail = tr(f"Tables need about {needed}.", f"표를 다루려면 약 {needed}가 필요합니다.")
            raise out_of_memory(detail) from error


_GUARD = _ImportGuard()


def guard_imports() -> None:
    if _GUARD not in sys.meta_path:
        sys.meta_path.insert(0, _GUARD)
