"""What a cell's text looks like, which is all that tells a header from data."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayso.documents.marks import RAISED, unmarked

_NUMBER = (
    r"[-+(△▲▼]*\s*[₩$€£¥\\]?\s*-?\d[\d,.\s]*(?:[eE][-+]?\d+)?\s*(?:%|[천만억]?원|円|개|명|건)?\)?"
)
_DATE = r"\d{1,4}\s*[-./년年]\s*\d{1,2}\s*[-./월月]\s*\d{1,4}.{0,20}|\d{1,3}:\d\d.{0,8}"
_CODE = r"\d+(?:-\d+)+|[A-Za-z]{1,5}[-_]?\d{3,}[-\d]*|\S+@\S+\.\w+"
_POWER = rf"[\d.,×x ]*\d[{RAISED}]+"
_VALUE = re.compile(rf"{_NUMBER}|{_POWER}|{_DATE}|{_CODE}|TRUE|FALSE|#[A-Z/0]+[!?]?|=.+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_DAY = re.compile(_DATE)
# What the cover of a business document calls its values.
_FORM_LABEL = re.compile(
    r".{1,30}[:：]|(?:작성|수정|승인|검토|발행|요청|담당|기준|출력|조회)(?:자|일|일자|일시|부서|기간)"
    r"|문서(?:번호|명|id)|(?:시스템|프로젝트|업무|화면|배치)(?:명|id)|버전|기간|제목|수신|메서드|메소드|경로"
    r"|(?:作成|更新|承認|担当)[者日]|(?:文書|システム)(?:番号|名)|バージョン|版数|メソッド|パス"
    r"|author|version|method|path|endpoint|(?:prepared|created|approved)(?:by|on)"
    r"|(?:api|job|if|i/f)(?:id|name|명|名)",
    re.IGNORECASE,
)
_LONGEST = 60


def is_value(text: str) -> bool:
    """A number, date or code: nothing that a column would be called."""
    return len(text) < _LONGEST and bool(_VALUE.fullmatch(unmarked(text).strip()))


def is_form_label(text: str) -> bool:
    return len(text) < _LONGEST and bool(_FORM_LABEL.fullmatch("".join(unmarked(text).split())))


def labelled(cells: dict[int, str]) -> Iterator[tuple[str, int, str]]:
    """A row's filled cells as labels and values by turns: a label, its value's column, the value.

    A known label may lack its value. Any other lone cell is a value with no label.
    """
    waiting = list(reversed(cells.items()))
    while waiting:
        column, text = waiting.pop()
        if waiting and not (is_form_label(text) and is_form_label(waiting[-1][1])):
            yield text, *waiting.pop()
        else:
            yield (text, column + 1, "") if is_form_label(text) else ("", column, text)


def _is_date(text: str) -> bool:
    return len(text) < _LONGEST and bool(_DAY.fullmatch(text.strip()))


def are_periods(values: list[str]) -> bool:
    """`2023 2024 2025`, `1 2 3` or a row of dates: values that do head columns."""
    if all(text.isdecimal() and len(text) <= 4 for text in values):
        steps = {int(b) - int(a) for a, b in pairwise(values)}
        if all(map(_YEAR.fullmatch, values)):
            return len(values) > 1 and 0 not in steps
        return len(values) > 2 and steps == {1}
    return len(values) > 2 and len(set(values)) == len(values) and all(map(_is_date, values))
