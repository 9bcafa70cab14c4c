"""Character formatting as files state it, and the runs that it makes of text."""

import re
from collections.abc import Sequence

from msgspec import Struct

from sayso.documents.model import Run, RunKind, Script
from sayso.documents.symbols.fonts import in_font, private_in_font

_LEAST_RISE = 0.12  # of the size of the text beside it; less only evens out two fonts
_LEAST_RISE_AT_FULL_SIZE = 0.2
_EXPONENT = re.compile(r"[-+−]?\d{1,3}")


class Look(Struct, gc=False):
    """`font` is a symbol font, if any, and `private_font` one for private-use characters only.

    `rise` is how far the text stands above the baseline, in the unit of `size`.
    """

    bold: bool = False
    italic: bool = False
    struck: bool = False
    kind: RunKind = "text"
    script: Script = ""
    font: str = ""
    private_font: str = ""
    rise: float = 0
    size: float = 0

    def run(self, text: str, link: str = "") -> Run:
        if self.font or (self.private_font and not text.isprintable()):
            text = private_in_font(in_font(text, self.font), self.private_font)
        return Run(text, self.bold, self.italic, self.struck, link, self.kind, self.script)


def mark_raised(line: Sequence[tuple[Run, Look]]) -> None:
    """Text that was moved off the baseline of its paragraph by hand is a script too.

    It must also be smaller than the rest, or be a short number.
    """
    written = [(run, look) for run, look in line if run.text.strip() and not run.script]
    if not written:
        return
    base = max((look for _, look in written), key=lambda look: (look.size, -abs(look.rise)))
    for run, look in written:
        rise = (look.rise - base.rise) / max(base.size, 1)
        if look.size < base.size:
            is_script = abs(rise) >= _LEAST_RISE
        else:
            is_script = abs(rise) >= _LEAST_RISE_AT_FULL_SIZE and bool(
                _EXPONENT.fullmatch(run.text.strip())
            )
        if is_script:
            run.script = "sup" if rise > 0 else "sub"
