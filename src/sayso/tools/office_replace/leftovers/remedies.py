"""What to do about old text, by the kind of place that it is in."""

from typing import Literal

from sayso.contract.language import Text

Kind = Literal[
    "text", "deleted", "formula", "result", "link", "sheet", "title", "file", "name", "number",
    "pivot", "external", "macro", "binary", "format",
]  # fmt: skip

_SHEET = Text(
    "If it is a sheet's name, use --targets text,sheet.",
    "시트 이름이라면 --targets text,sheet를 쓰세요.",
)
REMEDIES: dict[Kind, Text] = {
    "text": Text(
        "Change it by hand in the copy, or add a rule for text as it is written there.",
        "사본에서 직접 고치거나, 거기 적힌 그대로의 규칙(대상 text)을 추가하세요.",
    ),
    "deleted": Text(
        "It is a tracked deletion. Accept all changes, save, and run this again.",
        "변경 추적으로 지운 글입니다. 변경 내용을 모두 적용해 저장한 뒤 다시 실행하세요.",
    ),
    "formula": Text(
        "It is in a formula or field. --targets all replaces quoted texts and sheet names there.",
        "수식이나 필드 안에 있습니다. --targets all은 따옴표 안의 글과 시트 이름도 바꿉니다.",
    ),
    "result": Text(
        "It is a formula's stored result. Change what the formula reads, then save it in Excel.",
        "수식의 저장된 결과입니다. 수식이 참조하는 값을 고친 뒤 Excel에서 저장하세요.",
    ),
    "link": Text(
        "It is in the address of a link. Edit or break the link, or use --targets text,formula.",
        "링크 주소에 있습니다. 링크를 고치거나 --targets text,formula를 쓰세요.",
    ),
    "sheet": _SHEET,
    "title": _SHEET,
    "file": Text(
        "It is in a file or folder name. Use --targets text,file.",
        "파일이나 폴더 이름에 있습니다. --targets text,file을 쓰세요.",
    ),
    "name": Text(
        "It is in a name or setting, such as a style, bookmark or number format. Change it there.",
        "스타일, 책갈피, 표시 형식 같은 이름이나 설정에 있습니다. 원래 프로그램에서 바꾸세요.",
    ),
    "number": Text(
        "The cell holds a number, not text. Change it in Excel.",
        "글이 아니라 숫자가 든 셀입니다. Excel에서 바꾸세요.",
    ),
    "pivot": Text(
        "In the copy, set the PivotTable's 'Number of items to retain' to None, refresh and save.",
        "사본에서 피벗 옵션의 '필드당 반환할 항목 수'를 '없음'으로 하고 새로 고쳐 저장하세요.",
    ),
    "external": Text(
        "It is data kept from a linked workbook. Update or break the link in Excel.",
        "연결된 통합 문서에서 가져온 값입니다. Excel에서 연결을 업데이트하거나 끊으세요.",
    ),
    "macro": Text(
        "It is in a macro. Change it in the Visual Basic editor (Alt+F11).",
        "매크로 안에 있습니다. Visual Basic 편집기(Alt+F11)에서 바꾸세요.",
    ),
    "binary": Text(
        "It is inside an embedded object, a picture's data or a setting. Edit or remove that.",
        "삽입된 개체, 그림 정보, 설정 안에 있습니다. 그것을 고치거나 지우세요.",
    ),
    "format": Text(
        "This format is not rewritten. Save it as DOCX, XLSX, PPTX or HWPX, and run this again.",
        "바꿀 수 없는 형식입니다. DOCX, XLSX, PPTX, HWPX로 저장한 뒤 다시 실행하세요.",
    ),
}
_PART_KINDS: dict[str, Kind] = {
    "pivot": "pivot", "slicer": "pivot", "externallinks/": "external", "vbaproject": "macro",
}  # fmt: skip


def kind_of_part(part: str) -> Kind | None:
    return next((kind for word, kind in _PART_KINDS.items() if word in part.lower()), None)
