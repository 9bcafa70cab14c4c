"""A copy with its tracked changes accepted, as a converter would print the deleted text too."""

import re
import shutil
import zipfile
from pathlib import Path

from sayso.documents.model import Source
from sayso.documents.package import Package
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
        if not changed:
            shutil.copyfile(source.path, copy)
            return
        with zipfile.ZipFile(copy, "w") as archive:
            for part in package.parts:
                archive.writestr(part, changed.get(part) or package.read(part))
