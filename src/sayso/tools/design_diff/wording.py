"""Changes in plain words."""

from sayso.contract.language import Text, tr
from sayso.contract.report import Finding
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
    "paragraph_added": Text("Added{of}: {new}", "추가{of}: {new}"),
    "paragraph_removed": Text("Removed{of}: {old}", "삭제{of}: {old}"),
    "paragraph_moved": Text("Moved{of}{was}: {new}", "이동{of}{was}: {new}"),
    "paragraph_changed": Text("Changed{of}: {edit}", "변경{of}: {edit}"),
}
_SORTED = Text("The rows were sorted anew; {subject} moved", "행 정렬이 바뀜 ({subject}행 이동)")


def finding(change: Change) -> Finding:
    return Finding(
        change.kind,
        "warning",
        sentence(change),
        ": ".join(filter(None, (change.file, change.place))),
        change.field,
        _cut(change.old, _LONGEST_VALUE),
        _cut(change.new, _LONGEST_VALUE),
        change.advice,
    )


def sentence(change: Change) -> str:
    is_sort = change.kind == "row_moved" and not change.origin
    template = str(_SORTED if is_sort else _SENTENCES[change.kind])
    text = template.format(
        old=_quoted(change.old),
        new=_quoted(change.new),
        subject=_cut(change.subject, _SHORT_VALUE) or tr("empty", "비어 있음"),
        whose=", ".join(_cut(name, _SHORT_VALUE) for name in (change.subject, change.field) if name)
        or tr("Text", "내용"),
        of=f" [{_cut(change.field, _SHORT_VALUE)}]" if change.field else "",
        was=tr(f" (was at {change.origin})", f" (이전 위치 {change.origin})") * bool(change.origin),
        edit=_edit(change) if "{edit}" in template else "",
    )
    table = f"[{change.table}] " if change.table else ""
    return " ".join(
        (tr("Breaking: ", "호환성 깨짐: ") * bool(change.advice) + table + text).split()
    )


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _quoted(text: str) -> str:
    return f'"{_cut(text, _LONGEST_QUOTE)}"' if text else tr("(empty)", "(빈칸)")


def _edit(change: Change) -> str:
    """`"50억" → "55억"`, and for a longer text the words around that, as they are now."""
    old, new = change.old, change.new
    is_short = change.kind != "paragraph_changed" and max(len(old), len(new)) <= _SHORT_VALUE
    found = [] if is_short or not (old and new) else edits(old, new)
    if not found or len(found) > _EDITS_NAMED:
        spacing = tr(" (spacing)", " (공백만 다름)") * (old.split() == new.split())
        return f"{_quoted(old)} → {_quoted(new)}{spacing}"
    told = ", ".join(_words_changed(old[before], new[after]) for before, after in found)
    start, stop = max(found[0].new.start - _CONTEXT, 0), found[-1].new.stop + _CONTEXT
    context = _quoted("…" * bool(start) + new[start:stop] + "…" * (stop < len(new)))
    return tr(f"{told}; now {context}", f"{told}; 현재 {context}")


def _words_changed(old: str, new: str) -> str:
    if old and new:
        return f"{_quoted(old)} → {_quoted(new)}"
    words = _quoted(old or new)
    return tr(f"{words} added", f"{words} 추가") if new else tr(f"{words} removed", f"{words} 삭제")
