"""The `loss.*` findings, by which a reader names what is not in its blocks."""

from typing import Literal

from msgspec import structs

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.model import Source


def loss(kind: str, source: Source, place: str, message: str, suggestion: str = "") -> Finding:
    """The `loss.<kind>` warning for something at `place` that is not in the blocks."""
    return Finding(f"loss.{kind}", "warning", message, source.at(place), suggestion=suggestion)


def left_out(kind: Literal["hidden", "tracked_change"], source: Source, place: str) -> Finding:
    """A loss that the options asked for, which is a note and no warning."""
    if kind == "hidden":
        message = tr("Hidden content was left out.", "숨겨진 내용을 뺐습니다.")
        suggestion = tr("Leave out --skip-hidden to keep it.", "--skip-hidden을 빼면 포함됩니다.")
    else:
        message = tr("The text of a tracked change was left out.", "변경 추적된 글을 뺐습니다.")
        suggestion = tr(
            "`doc2md --track-changes show` keeps it.",
            "`doc2md --track-changes show`로 변환하면 포함됩니다.",
        )
    return structs.replace(loss(kind, source, place, message, suggestion), severity="info")


def layout_loss(source: Source, place: str, message: str) -> Finding:
    """Every word is in the blocks, but not all that their arrangement says."""
    look = tr("Look at that place in the original.", "원본에서 그 위치를 확인하세요.")
    return structs.replace(loss("layout", source, place, message, look), severity="info")


def embedded_loss(source: Source, place: str, name: str) -> Finding:
    message = tr(
        f"An embedded object was not converted: {name}",
        f"삽입된 개체는 변환하지 않았습니다: {name}",
    )
    suggestion = tr(
        "Open the object in its program, and save it as a file of its own.",
        "개체를 원래 프로그램에서 열어 별도 파일로 저장한 뒤 변환하세요.",
    )
    return loss("embedded", source, place, message, suggestion)
