"""Where the outputs of a batch go. One replaces only its own original's unedited output."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from sayso.commands.batch.inputs import Chosen
from sayso.commands.common.outputs import output_folder, stage_made
from sayso.commands.framework.context import Context
from sayso.contract.errors import Conflict, UsageError
from sayso.contract.language import tr
from sayso.workspace import journal
from sayso.workspace.names import child, folded, is_within, legal_name, split_extension, split_path


def numbered_names(name: str) -> Iterator[str]:
    """`a.txt`, `a (2).txt`, `a (3).txt` and so on."""
    stem, ending = split_extension(name)
    return (f"{stem} ({number}){ending}" if number > 1 else name for number in count(1))


class Destinations:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._taken: set[str] = set()

    def original_of(self, path: str) -> str | None:
        """The file that this command made `path` from, if nobody has edited it since."""
        old = self._context.view.occupant(path)
        return journal.made_from(self._context.command, old.path, old.stamp) if old else None

    def first_free(self, folder: str, names: Iterable[str], original: str) -> str:
        """The first of the endless `names` that is not the output of another original."""
        paths = (child(folder, name) for name in names)
        # Folded on every system, as the folder may be copied to one that ignores case.
        path = next(
            path
            for path in paths
            if folded(path) not in self._taken and self.original_of(path) in (None, original)
        )
        self._taken.add(folded(path))
        return path

    def is_earlier_copy(self, path: str, root: str, suffix: str) -> bool:
        """Whether `path` is an unedited output in a `copies_folder` that lies below `root`."""
        folder = re.search(rf"[/\\_]{suffix}(?: \(\d+\))?[/\\]", path[len(root) :])
        return folder is not None and self.original_of(path) is not None

    def new_folder(self, above: str, name: str) -> str:
        paths = (child(above, f"{name} ({n})" if n > 1 else name) for n in count(1))
        return next(path for path in paths if not self._context.view.occupant(path))

    def stage(self, path: str, made: str, original: str) -> str:
        """Stage the file on disk at `made` as the output `path`, and give its label."""
        old, label = self._context.view.occupant(path), self._context.label(path)
        if old and (old.write or self.original_of(path) not in (None, original)):
            raise Conflict(
                tr(f"{label} was made from another file.", f"다른 파일의 결과가 있습니다: {label}"),
                tr("Choose another folder, or another name.", "다른 폴더나 다른 이름을 쓰세요."),
            )
        stage_made(self._context, path, made, original)
        return label


def below(folder: str, roots: list[str]) -> list[str]:
    """The names that lead to `folder` from the first of `roots` that holds it, if any does."""
    root = next((root for root in roots if is_within(folder, root)), folder)
    return [name for name in folder[len(root) :].split(os.sep) if name]


def mirrored(folder: str, roots: list[str], out: str) -> str:
    """What stands in `out` for an input's `folder`."""
    return os.path.join(out, *map(legal_name, below(folder, roots)))


def common_folder(folders: Iterable[str]) -> str:
    try:
        return os.path.commonpath(set(folders))
    except ValueError as error:
        raise UsageError(
            tr("The files are on different drives.", "파일이 서로 다른 드라이브에 있습니다."),
            tr("Run it once for each drive.", "드라이브마다 따로 실행하세요."),
        ) from error


def copies_folder(
    chosen: Chosen, typed: str, suffix: str, context: Context, *, is_fit: Callable[[str], bool]
) -> tuple[str, str]:
    """The folder whose structure the copies mirror, and the one that they go to.

    Unless that is `typed`, it is `Contracts_SUFFIX` beside `Contracts`, if that name `is_fit`.
    """
    root = common_folder([*chosen.folders, *(split_path(e.path)[0] for e in chosen.entries)])
    if typed:
        check_apart(out := output_folder(typed, "-o", context), root, typed, "-o")
        return root, out
    (above, name), is_named = split_path(root), root in chosen.folders
    if not is_named or root == context.scope or not name:
        is_one_file = len(chosen.entries) == 1 and not is_named
        above, name = root, split_extension(chosen.entries[0].name)[0] if is_one_file else ""
    name = legal_name(f"{name}_{suffix}") if name and is_fit(name) else suffix
    return root, Destinations(context).new_folder(above, name)


def older_files(out: str, context: Context) -> list[str]:
    """What the output folder holds that this run does not make."""
    inside = context.view.walk(out) if context.view.is_folder(out) else ()
    return sorted(context.label(e.path) for e in inside if e.kind == "file" and not e.write)


def check_apart(out: str, root: str, typed: str, option: str) -> None:
    """For outputs that have their originals' names."""
    if is_within(root, out):
        raise UsageError(
            tr(
                f"The output folder holds the originals: {typed}",
                f"저장할 폴더 안에 원본이 있습니다: {typed}",
            ),
            tr(
                f"Choose a new folder, such as {option} out.",
                f"{option} out처럼 새 폴더를 지정하세요.",
            ),
        )
