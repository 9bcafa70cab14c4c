"""What `write --instead-of` and office-replace share: their options, and how changes are shown."""

from typing import TYPE_CHECKING, Annotated

from sayso.commands.framework.declaration import arg
from sayso.contract.blocks import Column, Table
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.contract.screen import one_line

if TYPE_CHECKING:
    from sayso.tools.office_replace.replacing.editor import Hit

_COLUMNS = (
    Column(Text("File", "파일")),
    Column(Text("Place", "위치")),
    Column(Text("Before", "이전")),
    Column(Text("After", "이후")),
)

InsideWords = Annotated[
    bool,
    arg(
        "Also replace inside a longer Latin word or number",
        "더 긴 영어 낱말이나 숫자의 일부여도 바꾸기",
    ),
]
FixParticles = Annotated[
    bool,
    arg("Fit a Korean particle to the new text", "새 글에 맞게 조사(은/는 등)도 고치기"),
]


def hits_table(hits: "list[Hit]") -> Table:
    rows = [(hit.file, hit.place, hit.before, hit.after) for hit in hits]
    lines = (
        one_line(f"{file}: {place}: {before} → {after}") for file, place, before, after in rows
    )
    return Table(Text("Replacements", "바꾼 곳"), _COLUMNS, rows, "\n".join(lines))


def inside_words_offer() -> Offer:
    label = tr("Replace inside longer words too", "더 긴 낱말의 일부도 바꾸기")
    return Offer(label, values={"inside_words": True})
