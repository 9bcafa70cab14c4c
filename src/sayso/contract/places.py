"""Places in a file, such as `page 3`, in the language that is spoken."""

import re

from sayso.contract.language import current_language

_COUNTED = {
    "paragraph": "{}번째 문단", "page": "{}쪽", "slide": "슬라이드 {}", "line": "{}번째 줄",
    "table": "표 {}", "row": "{}행", "column": "{}열", "record": "{}번째 항목",
    "footnote": "각주 {}", "endnote": "미주 {}",
}  # fmt: skip
_NAMED = {
    "header": "머리글", "footer": "바닥글", "notes": "발표자 노트", "comment": "메모",
    "comments": "메모", "text box": "글상자", "footnotes": "각주", "endnotes": "미주",
    "chart": "차트", "struck out": "취소선", "hidden": "숨김", "deleted": "삭제된 글",
}  # fmt: skip
_PART = re.compile(
    rf"(?:^|(?<=, )|(?<=: )|(?<=\())"
    rf"(?:(?P<unit>{'|'.join(_COUNTED)}) (?P<number>\d+)|(?P<name>{'|'.join(_NAMED)}))"
    r"(?=$|[,):]| \()"
)


def place_in_words(place: str) -> str:
    """`3쪽` for `page 3`. Names of files and sheets stay as they are."""

    def korean(part: re.Match[str]) -> str:
        return _NAMED.get(part["name"]) or _COUNTED[part["unit"]].format(part["number"])

    return _PART.sub(korean, place) if current_language() == "ko" else place
