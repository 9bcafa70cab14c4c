"""Rules from a table (CSV, XLSX) or from YAML."""

from collections.abc import Iterator, Sequence

from sayso.contract.language import tr
from sayso.documents.model import Source
from sayso.documents.tables import DataTable, read_table
from sayso.documents.tables.model import fold
from sayso.documents.yaml_file import load_yaml
from sayso.tools.office_replace.rules import Rule, mistake, rule

_COLUMNS = {
    "before": ("before", "from", "변경 전", "置換前"),
    "after": ("after", "to", "변경 후", "置換後"),
    "whole": ("whole", "전체 일치", "完全一致"),
    "targets": ("targets", "target", "대상", "対象"),
}
_MEANINGS = {fold(name): meaning for meaning, names in _COLUMNS.items() for name in names}
_YES = ("true", "yes", "y", "1", "o", "○", "예", "네", "はい")
_NO = ("false", "no", "n", "0", "x", "×", "아니오", "아니요", "いいえ")

Record = tuple[str, dict[str, str]]  # where it is, and its values by meaning
_Entry = dict[str, str | list[str]]


def read_rules(source: Source, whole: bool, targets: Sequence[str]) -> list[Rule]:
    """`whole` and `targets` stand for what a rule leaves empty."""
    is_yaml = source.name.lower().endswith((".yaml", ".yml"))
    rules = [
        rule(
            values["before"],
            values["after"],
            _flag(values.get("whole", ""), whole, where),
            values.get("targets", "").split() or targets,
            where,
        )
        for where, values in (_from_yaml(source) if is_yaml else _from_table(source))
    ]
    if not rules:
        raise mistake(tr("It holds no rule.", "규칙이 하나도 없습니다."), _layout(), source.name)
    return rules


def _from_table(source: Source) -> Iterator[Record]:
    table = read_table(source, wanted=_MEANINGS)
    columns = _columns(table.header, source.name)
    for number, cells in table.rows:
        where = source.at(table.location(number, columns["before"]))
        _check_width(table, cells, where)
        # Spaces around a cell's text cannot be seen, and would make the rule miss.
        yield where, {meaning: cells[at].strip() for meaning, at in columns.items()}
    for number, cells in table.below:
        if sum(bool(cell.strip()) for cell in cells) > 1:
            raise mistake(
                tr("This row stands apart from the rules.", "규칙 표와 떨어져 있는 행입니다."),
                tr("Join it to the table, or delete it.", "표에 붙이거나 지우세요."),
                source.at(table.location(number, 0)),
            )


def _check_width(table: DataTable, cells: Sequence[str], where: str) -> None:
    if "".join(cells[len(table.header) :]).strip():
        raise mistake(
            tr("The row has more cells than the header.", "머리글보다 칸이 많은 행입니다."),
            tr('Put a text with a comma in "quotes".', '쉼표가 든 글은 "큰따옴표"로 감싸세요.'),
            where,
        )


def _from_yaml(source: Source) -> Iterator[Record]:
    shape = list[_Entry] | dict[str, list[_Entry]]
    loaded: list[_Entry] | dict[str, list[_Entry]] = load_yaml(source, shape)  # type: ignore[arg-type]
    entries = loaded if isinstance(loaded, list) else [e for part in loaded.values() for e in part]
    for number, entry in enumerate(entries, 1):
        where = source.at(f"rule {number}")
        if unknown := next((key for key in entry if fold(key) not in _MEANINGS), None):
            message = tr(f"Unknown key: {unknown}", f"알 수 없는 키입니다: {unknown}")
            raise mistake(message, _layout(), where)
        cells = list(entry.values())
        values = {}
        for meaning, at in _columns(list(entry), where).items():
            cell = cells[at]
            if isinstance(cell, list) and meaning != "targets":
                raise mistake(
                    tr(f"{meaning} takes one value.", f"{meaning}에는 값 하나만 씁니다."),
                    tr("Put a text with [ ] in 'quotes'.", "[ ]가 든 글은 '따옴표'로 감싸세요."),
                    where,
                )
            values[meaning] = cell if isinstance(cell, str) else " ".join(cell)
        yield where, values


def _columns(names: list[str], where: str) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, name in enumerate(names):
        if (meaning := _MEANINGS.get(fold(name))) and columns.setdefault(meaning, at) != at:
            message = tr(f"`{meaning}` is there twice.", f"`{meaning}` 항목이 두 번 있습니다.")
            raise mistake(message, _layout(), where)
    for needed in ("before", "after"):
        if needed not in columns:
            message = tr(f"`{needed}` is missing.", f"`{needed}` 항목이 없습니다.")
            raise mistake(message, _layout(), where)
    return columns


def _flag(text: str, default: bool, where: str) -> bool:
    word = text.strip().lower()
    if word and word not in _YES + _NO:
        message = tr(f"`whole` cannot be '{text}'.", f"`whole`에 쓸 수 없는 값입니다: '{text}'")
        raise mistake(message, tr("Write yes or no.", "yes나 no로 적으세요."), where)
    return word in _YES if word else default


def _layout() -> str:
    return tr(
        "Each rule has `before` and `after`, and may have `whole` and `targets`. "
        "In a table these are the column names.",
        "규칙마다 `변경 전`과 `변경 후`가 있어야 하고, `whole`과 `targets`는 선택입니다. "
        "표에서는 이것을 열 이름으로 적으세요.",
    )
