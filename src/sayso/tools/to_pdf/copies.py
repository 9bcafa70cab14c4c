"""The copy that a converter gets, changed where it would print what its own program does not."""

import re
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from sayso.documents.formats import claimed_format
from sayso.documents.model import Source
from sayso.documents.package import Element, Package, is_true
from sayso.documents.text import decode
from sayso.tools.office_replace.zips import repack
from sayso.tools.personal.masking.parts import written
from sayso.tools.personal.masking.tracked import accept_in_hangul, accept_in_word
from sayso.workspace.names import folded, legal_name, split_extension

ACCEPTED_IN = {"docx": accept_in_word, "hwpx": accept_in_hangul}
_LONGEST_STEM = 60
_TRACKED = re.compile(
    rb"<(?:\w+:)?(?:ins|del|move(?:From|To)|\w+PrChange|(?:insert|delete)Begin)\b"
)
_ZERO_RESULT = re.compile(rb"(</(?:\w+:)?f>|<(?:\w+:)?f\s[^<>]*/>)\s*<((?:\w+:)?v)>0</\2>")

_ChangedParts = Iterator[tuple[str, bytes]]


def make_copy(source: Source, format: str, folder: Path, taken: set[str]) -> Path:
    """Under its own name where that is not `taken`, as a header may print it."""
    stem, ending = split_extension(source.name.rpartition("/")[2])
    stem = legal_name(stem[:_LONGEST_STEM].encode(errors="replace").decode())
    while folded(stem) in taken:
        stem += f"-{len(taken)}"
    taken.add(folded(stem))
    if format == "text":  # with a byte order mark, no program has to guess the encoding
        text = decode(Path(source.path).read_bytes())
        copy = folder / f"{stem}.txt"
        copy.write_bytes((text.text if text else "").encode("utf-8-sig"))
        return copy
    copy = folder / (stem + (ending if claimed_format(source.name) == format else f".{format}"))
    if format in ACCEPTED_IN:
        _copy_package(source, copy, partial(_with_changes_accepted, ACCEPTED_IN[format]))
    elif format == "xlsx":
        _copy_package(source, copy, _without_placeholder_results)
    else:
        shutil.copyfile(source.path, copy)
    return copy


def _copy_package(source: Source, copy: Path, change: Callable[[Package], _ChangedParts]) -> None:
    with Package(source) as package, open(copy, "wb") as out:
        repack(package, dict(change(package)), out)


def _with_changes_accepted(accept: Callable[[Element], None], package: Package) -> _ChangedParts:
    """A converter would print the deleted text too."""
    for part in (part for part in package.parts if part.endswith(".xml")):
        if _TRACKED.search(data := package.read(part)):
            accept(root := package.parsed(data))
            yield part, written(root)


def _without_placeholder_results(package: Package) -> _ChangedParts:
    """A program that cannot calculate stores 0 and asks for a calculation on opening.

    LibreOffice ignores the request, but works out a formula that has no result. Having it work
    out all of them would turn the saved results of functions that it lacks into errors.
    """
    main = package.main_part()
    if any(is_true(one.get("fullCalcOnLoad")) for one in package.xml(main).iter("{*}calcPr")):
        for part in package.related(main, "worksheet"):
            data, count = _ZERO_RESULT.subn(rb"\1", package.read(part))
            if count:
                yield part, data
