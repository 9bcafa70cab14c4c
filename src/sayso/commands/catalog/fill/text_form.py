"""A form that is a .txt or .md file."""

import re
from collections.abc import Mapping
from typing import IO

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.model import Source
from sayso.documents.package import read_whole
from sayso.documents.text import decode
from sayso.tools.fill.form import Value
from sayso.tools.fill.particles import fitted_after
from sayso.workspace.names import nfc

EXTENSIONS = ("txt", "md")

_MARK = re.compile(r"\{\{[ \t]*([^{}\s][^{}\r\n]*?)[ \t]*\}\}")
_HALF_MARK = re.compile(r"\{\{[^{}\r\n]{0,20}\}*|[^{}\s]{1,20}\}\}")
_LINE_END = re.compile(r"\r\n?|\n")


class TextForm:
    """A copy has the form's line ends and encoding, or UTF-8 if a value has a letter it lacks."""

    def __init__(self, source: Source) -> None:
        decoded = decode(read_whole(source))
        if not decoded or "\ufffd" in decoded.text:
            raise InputError(
                tr("Not all of it can be read as text.", "글로 읽히지 않는 곳이 있습니다."),
                tr("Save the file as UTF-8 first.", "파일을 먼저 UTF-8로 저장하세요."),
                location=source.name,
                rule_id="input.unsupported",
            )
        text, self._encoding = decoded
        self._line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
        self._start, *pieces = _MARK.split(text)
        self._slots = list(zip(map(nfc, pieces[::2]), pieces[1::2], strict=True))
        self.marks = list(dict.fromkeys(mark for mark, _ in self._slots))
        self.findings = _half_marks("\n".join([self._start, *pieces[1::2]]), source)

    def write(self, values: Mapping[str, Value], out: IO[bytes]) -> None:
        pieces = [self._start]
        for mark, after in self._slots:
            value = _LINE_END.sub(self._line_end, values[mark].shown)
            pieces += [value, fitted_after(value, after) if value else after]
        text = "".join(pieces)
        try:
            out.write(text.encode(self._encoding))
        except UnicodeEncodeError:
            out.write(text.encode("utf-8-sig", "replace"))


def _half_marks(text: str, source: Source) -> list[Finding]:
    if not (left := listed(_HALF_MARK.findall(text), 5)):
        return []
    message = tr(f"This cannot be filled in: {left}", f"채울 수 없는 표시입니다: {left}")
    remedy = tr("Write it like {{Name}}, on one line.", "한 줄 안에 {{성명}}처럼 적으세요.")
    return [Finding("fill.unreached", "warning", message, source.name, suggestion=remedy)]
