"""Changes in plain words."""

from itertools import takewhile

from sayso.contract.language import Text, tr
from sayso.contract.places import place_in_words
from sayso.contract.report import Finding
from sayso.documents.marks import HIDDEN_START, STRIKE
from sayso.tools.design_diff.changes import Change, Kind
from sayso.tools.design_diff.words import edits

_LONGEST_QUOTE = 300
_LONGEST_VALUE = 2_000
_SHORT_VALUE = 60  # a longer one is told by its changed words
_EDITS_NAMED = 8
_CONTEXT = 60

_SENTENCES: dict[Kind, Text] = {
    "file_added": Text("File added", "파일 추가"),
    "file_removed": Text("File removed", "파일 삭제"),
    "file_renamed": Text("File renamed: {old} → {new}", "파일 이름 변경: {old} → {new}"),
    "file_changed": Text("The file differs, but cannot be read", "파일이 다르지만 읽을 수 없음"),
    "sheet_added": Text("Sheet added: {new}", "시트 추가: {new}"),
    "sheet_removed": Text("Sheet removed: {old}", "시트 삭제: {old}"),
    "sheet_renamed": Text("Sheet renamed: {old} → {new}", "시트 이름 변경: {old} → {new}"),
    "table_added": Text(
        "Table added{of}, rows: {subject}: {new}", "표 추가{of}, {subject}행: {new}"
    ),
    "table_removed": Text(
        "Table removed{of}{was}, rows: {subject}: {old}", "표 삭제{of}{was}, {subject}행: {old}"
    ),
    "column_added": Text("Column added: {new} ({subject})", "열 추가: {new} ({subject})"),
    "column_removed": Text("Column removed: {old} ({subject})", "열 삭제: {old} ({subject})"),
    "column_renamed": Text("Column renamed: {old} → {new}", "열 이름 변경: {old} → {new}"),
    "row_added": Text("Row added: {new}", "행 추가: {new}"),
    "row_removed": Text("Row removed{was}: {old}", "행 삭제{was}: {old}"),
    "row_moved": Text("Row moved{was}: {subject}", "행 이동{was}: {subject}"),
    "cell_changed": Text("{whose}: {edit}", "{whose}: {edit}"),
    "formula_changed": Text("Formula of {whose}: {old} → {new}", "{whose} 수식: {old} → {new}"),
    "value_changed": Text("{whose}: {edit}", "{whose}: {edit}"),
    "link_changed": Text("Link of {whose}: {old} → {new}", "{whose} 링크: {old} → {new}"),
    "hidden_changed": Text("{whose}: {old} → {new}", "{whose}: {old} → {new}"),
    "picture_added": Text("Picture added{of}: {new}", "그림 추가{of}: {new}"),
    "picture_removed": Text("Picture removed{of}: {old}", "그림 삭제{of}: {old}"),
    "picture_moved": Text("Picture moved{of}{was}", "그림 이동{of}{was}"),
    "picture_changed": Text("Picture replaced{of}: {old} → {new}", "그림 교체{of}: {old} → {new}"),
    "paragraph_added": Text("Added{of}: {new}", "추가{of}: {new}"),
    "paragraph_removed": Text("Removed{of}: {old}", "삭제{of}: {old}"),
    "paragraph_moved": Text("Moved{of}{was}: {new}", "이동{of}{was}: {new}"),
    "paragraph_changed": Text("Changed{of}: {edit}", "변경{of}: {edit}"),
}
_SORTED = Text("The rows were sorted anew; {subject} moved", "행 정렬이 바뀜 ({subject}행 이동)")
# The two halves of a `Kind`.
_WORDS = {
    "file": Text("File", "파일"), "sheet": Text("Sheet", "시트"), "table": Text("Table", "표"),
    "column": Text("Column", "열"), "row": Text("Row", "행"), "cell": Text("Value", "값"),
    "formula": Text("Formula", "수식"), "value": Text("Value", "값"), "link": Text("Link", "링크"),
    "hidden": Text("Visibility", "숨김"), "picture": Text("Picture", "그림"),
    "paragraph": Text("Text", "문단"),
    "added": Text("added", "추가"), "removed": Text("removed", "삭제"),
    "renamed": Text("renamed", "이름 변경"), "moved": Text("moved", "이동"),
    "changed": Text("changed", "변경"),
}  # fmt: skip


def kind_in_words(change: Change) -> str:
    words = " ".join(str(_WORDS[half]) for half in change.kind.split("_"))
    return f"{words} ({remark})" if (remark := _remark(change)) else words


def shown_values(change: Change, longest: int) -> list[str]:
    return [_cut(text, longest) for text in _around_change(change, longest)]


def finding(change: Change) -> Finding:
    old, new = shown_values(change, _LONGEST_VALUE)
    return Finding(
        change.kind,
        "error" if change.advice else "warning",
        sentence(change),
        ": ".join(filter(None, (change.file, change.place))),
        change.field,
        old,
        new,
        change.advice,
    )


def sentence(change: Change) -> str:
    is_sort = change.kind == "row_moved" and not change.origin
    template = str(_SORTED if is_sort else _SENTENCES[change.kind])
    old, new = _around_change(change, _LONGEST_QUOTE)
    text = template.format(
        old=_quoted(old),
        new=_quoted(new),
        subject=_cut(change.subject, _SHORT_VALUE) or tr("empty", "비어 있음"),
        whose=", ".join(_cut(name, _SHORT_VALUE) for name in (change.subject, change.field) if name)
        or tr("Text", "내용"),
        of=f" [{_cut(change.field, _SHORT_VALUE)}]" if change.field else "",
        was=tr(f" (was at {change.origin})", f" (이전 위치 {place_in_words(change.origin)})")
        if change.origin
        else "",
        edit=_edit(change) if "{edit}" in template else "",
    )
    table = f"[{change.table}] " if change.table else ""
    breaking = tr("Breaking: ", "호환성 깨짐: ") if change.advice else ""
    remark = f" ({remark})" if (remark := _remark(change)) else ""
    return " ".join((breaking + table + text + remark).split())


def _remark(change: Change) -> str:
    """Its own, or else in words what the marks in the two texts mean."""
    if change.is_comment:
        return tr("a comment", "메모")
    if change.remark or not (change.old and change.new):
        return change.remark
    struck, hidden = (
        change.new.count(mark) - change.old.count(mark) for mark in (STRIKE, HIDDEN_START)
    )
    if abs(struck) > 1:
        return (
            tr("struck out", "취소선") if struck > 0 else tr("no longer struck out", "취소선 지움")
        )
    if hidden:
        return tr("now hidden", "숨겨짐") if hidden > 0 else tr("no longer hidden", "숨김 해제")
    return ""


def _around_change(change: Change, longest: int) -> tuple[str, str]:
    """The two texts, from where they part if cutting them short would leave them the same."""
    if max(len(change.old), len(change.new)) <= longest:
        return change.old, change.new
    shared = sum(takewhile(bool, map(str.__eq__, change.old, change.new)))
    if shared < longest - _CONTEXT:
        return change.old, change.new
    return "…" + change.old[shared - _CONTEXT :], "…" + change.new[shared - _CONTEXT :]


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _quoted(text: str) -> str:
    return f'"{_cut(text, _LONGEST_QUOTE)}"' if text else tr("(empty)", "(빈칸)")


def _edit(change: Change) -> str:
    """`"50억" → "55억"`, and for a longer text the words around that, as they are now."""
    old, new = change.old, change.new
    if change.remark:  # the values are written as their file has them, with their own quotes
        return " → ".join(_cut(text, _LONGEST_QUOTE) or _quoted("") for text in (old, new))
    is_short = change.kind != "paragraph_changed" and max(len(old), len(new)) <= _SHORT_VALUE
    found = [] if is_short or not (old and new) else edits(old, new)
    if not found or len(found) > _EDITS_NAMED:
        spacing = tr(" (spacing)", " (공백만 다름)") if old.split() == new.split() else ""
        return " → ".join(map(_quoted, _around_change(change, _LONGEST_QUOTE))) + spacing
    told = ", ".join(_words_changed(old[before], new[after]) for before, after in found)
    start, stop = max(found[0].new.start - _CONTEXT, 0), found[-1].new.stop + _CONTEXT
    context = _quoted(("…" if start else "") + new[start:stop] + ("…" if new[stop:] else ""))
    return tr(f"{told}; now {context}", f"{told}; 현재 {context}")


def _words_changed(old: str, new: str) -> str:
    if old and new:
        return f"{_quoted(old)} → {_quoted(new)}"
    words = _quoted(old or new)
    return tr(f"{words} added", f"{words} 추가") if new else tr(f"{words} removed", f"{words} 삭제")
