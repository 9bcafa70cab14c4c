"""What shrinking a picture and shrinking a PDF have in common."""

from typing import NamedTuple

from sayso.contract.errors import InputError
from sayso.contract.language import size_text, tr
from sayso.contract.report import Finding
from sayso.documents.model import Source


class Limits(NamedTuple):
    """0 is no limit. With none at all, a file is made fit for mail and screens."""

    size: int = 0
    width: int = 0
    height: int = 0
    percent: int = 0  # of the width and of the height

    @property
    def of_pixels(self) -> bool:
        return bool(self.width or self.height or self.percent)


class OutOfReach(InputError):
    """`least` is the smallest size that is still of use."""

    rule_id = "shrink.out_of_reach"
    least = 0


def out_of_reach(source: Source, limit: int, least: int, why: str) -> OutOfReach:
    wanted, best = size_text(limit), size_text(least)
    error = OutOfReach(
        tr(
            f"It cannot be brought under {wanted}, only to {best}. {why}",
            f"{wanted} 아래로는 줄일 수 없고 {best}까지만 줄어듭니다. {why}",
        ),
        tr("Allow a larger size, or send it in parts.", "한도를 늘리거나 나누어 보내세요."),
        location=source.name,
    )
    error.least = least
    return error


def not_smaller(source: Source, limits: Limits) -> Finding:
    message = (
        tr("It is small enough already.", "이미 충분히 작습니다.")
        if any(limits)
        else tr("It is as small as it usefully gets.", "더 줄일 것이 없습니다.")
    )
    return Finding("shrink.unchanged", "info", message, source.name)
