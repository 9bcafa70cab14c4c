"""A copy with its tracked changes accepted, as a converter would print the deleted text too."""

import re
from pathlib import Path

from sayso.documents.model import Source
from sayso.documents.package import Package
from sayso.tools.office_replace.zips import repack
from sayso.tools.personal.masking.parts import written
from sayso.tools.personal.masking.tracked import accept_in_hangul, accept_in_word

ACCEPTED_IN = {"docx": accept_in_word, "hwpx": accept_in_hangul}
_MARK = re.compile(rb"<(?:\w+:)?(?:ins|del|move(?:From|To)|\w+PrChange|(?:insert|delete)Begin)\b")


def copy_accepted(source: Source, format: str, copy: Path) -> None:
    with Package(source) as package:
        changed = {}
        for part in (part for part in package.parts if part.endswith(".xml")):
            if _MARK.search(data := package.read(part)):
                ACCEPTED_IN[format](root := package.parsed(data))
                changed[part] = written(root)
        with open(copy, "wb") as out:
            repack(package, changed, out)
