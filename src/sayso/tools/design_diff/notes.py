"""What a reader of the comparison should know besides the differences."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from sayso.contract.language import counted, tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables.model import DataTable
from sayso.tools.design_diff.content import Version
from sayso.tools.design_diff.profile import KeyedTable, Profile
from sayso.tools.design_diff.values import Verdict

if TYPE_CHECKING:
    from sayso.tools.design_diff.tables.alignment import Alignment

_listed = partial(listed, most=10)


def never_compared() -> str:
    return tr(
        "Not compared: formatting such as fonts, colours and bold.",
        "비교하지 않은 것: 글꼴·색·굵기 같은 서식.",
    )


def about_versions(old: Version, new: Version) -> Iterator[Finding]:
    """A reader's loss is a note here: only a difference is a warning."""
    yield from (structs.replace(note, severity="info") for note in (*old.notes, *new.notes))
    if old.format != new.format and (old.pictures or new.pictures):
        message = tr(
            f"Pictures are not compared across formats: {old.pictures} before, {new.pictures} now.",
            "파일 형식이 달라 그림은 비교하지 않았습니다: "
            f"이전 {old.pictures}개, 현재 {new.pictures}개.",
        )
        yield Finding(
            "not_compared", "info", message, "", "pictures", str(old.pictures), str(new.pictures)
        )
    if old.charts or new.charts:
        message = tr(
            "Charts were compared by their words and values, not by their looks.",
            "차트는 글과 값만 비교하고 모양은 비교하지 않았습니다.",
        )
        yield Finding("not_compared", "info", message, field="charts")
    has_formulas = any(part.formulas for part in (*old.parts, *new.parts))
    if "xls" in (old.format, new.format) or (has_formulas and old.format != new.format):
        message = tr(
            "Formulas were compared by their results only, as not both files are XLSX.",
            "두 파일이 모두 XLSX는 아니어서 수식은 계산된 값으로만 비교했습니다.",
        )
        yield Finding("not_compared", "info", message, field="formulas")


def about_doubts(name: str, table: DataTable) -> Iterator[Finding]:
    """Rows of a CSV file that may not have been read as they were meant. Ask once all are read."""
    if table.doubts.short:
        rows = _listed(map(str, sorted(table.doubts.short)))
        message = tr(
            f"Rows with fewer cells than the header were read as empty at their end: {rows}. "
            "If another cell is missing, their values are under the wrong columns.",
            f"머리글보다 칸이 적은 행은 끝을 빈칸으로 읽었습니다: {rows}행. "
            "다른 칸이 빠진 것이라면 값이 다른 열로 밀려 있습니다.",
        )
        yield Finding("loss.layout", "info", message, name, "short_rows", actual=rows)
    if table.doubts.swallowing:
        rows = _listed(map(str, sorted(table.doubts.swallowing)))
        message = tr(
            f"Lines inside a cell look like rows, and were compared as one text: row {rows}. "
            'If they are rows, remove the stray quote (") before them.',
            f"한 칸 안에 행처럼 보이는 줄이 있는데, 한 칸의 글로 비교했습니다: {rows}행. "
            '따로 된 행이라면 그 앞의 큰따옴표(")를 지우세요.',
        )
        yield Finding("loss.layout", "info", message, name, "stray_quote", actual=rows)


def not_judged() -> Finding:
    message = tr(
        "No profile fits this file, so its changes were not checked for breaking ones.",
        "맞는 프로필이 없어, 이 파일의 변경은 호환성이 깨지는지 따지지 않았습니다.",
    )
    return Finding("profile.not_judged", "warning", message)


def respelled(place: str, column: str, example: Verdict, count: int) -> Finding:
    _, old, new, remark = example
    whose, remark = f"{column}: " if column else "", f" ({remark})" if remark else ""
    message = tr(
        f"{whose}{counted(count, 'cell')} with the same value written another way, "
        f'such as "{old}" and "{new}"{remark}.',
        f'{whose}값은 같고 표기만 다른 칸이 {count:,}개 있습니다. 예: "{old}", "{new}"{remark}',
    )
    return Finding("spelling_differs", "info", message, place, column, old, new)


def renumbered(place: str, column: str, row: str, example: tuple[str, str], count: int) -> Finding:
    """`example` is the old and the new number of `row`."""
    old, new = example
    message = tr(
        f"{column or '#'} was taken for a running number, which shifted in "
        f"{counted(count, 'row')}, such as {row}: {old} → {new}.",
        f"{column or '#'} 열은 순번으로 보았으며, {count:,}개 행의 번호가 밀렸습니다. "
        f"예: {row} {old} → {new}",
    )
    return Finding("renumbered", "info", message, place, column, old, new)


def about_table(aligned: "Alignment") -> Iterator[Finding]:
    old, new = aligned.old, aligned.new
    twice = [n for n, count in (Counter(old.names) | Counter(new.names)).items() if n and count > 1]
    if twice:
        message = tr(
            f"Several columns share a name, and were paired by place and content: {_listed(twice)}",
            f"이름이 같은 열이 있어 위치와 내용으로 짝지었습니다: {_listed(twice)}",
        )
        suggestion = tr("Give each column its own name.", "열마다 다른 이름을 붙이세요.")
        yield Finding(
            "duplicate_column",
            "warning",
            message,
            new.header_place(),
            twice[0],
            suggestion=suggestion,
        )
    if repeated := aligned.repeated_keys():
        name = " / ".join(new.names[b] for _, b in aligned.key.columns)
        keys = _listed(list(repeated))
        message = tr(
            f"Several rows share a key ({name}), and were paired by content: {keys}",
            f"키({name})가 같은 행이 있어 내용으로 짝지었습니다: {keys}",
        )
        suggestion = tr(
            "Name columns that tell the rows apart: --key A --key B",
            "행을 구별하는 열을 지정하세요: --key A --key B",
        )
        place = next(iter(repeated.values()))
        yield Finding("duplicate_key", "warning", message, place, name, "", keys, suggestion)
    if moved := aligned.columns.moved:
        names = _listed([new.names[at] for at in moved])
        message = tr(f"Columns stand in another order: {names}", f"열 순서가 다릅니다: {names}")
        yield Finding("column_order", "info", message, new.header_place(moved[0]), actual=names)


def not_found(version: Version, profile: Profile) -> Iterator[Finding]:
    """Each label and table of the profile that the file lacks, with what it has instead."""
    entries = [entry for part in version.parts for entry in part.entries]
    tables = [table for part in version.parts for table in part.tables]
    present = version.roles
    for role, item in (profile.values | profile.texts | profile.tables).items():
        if item.optional or role in present:
            continue
        if isinstance(item, KeyedTable):
            wanted = f"{_listed(item.titles)} ({_listed(item.columns[item.key[0]])})"
            seen = [f"{t.title} ({_listed(t.names)})".strip() for t in tables if not t.role]
        else:
            wanted = _listed(item.labels)
            seen = [entry.label or entry.text[:30] for entry in entries if not entry.role]
            seen += [table.names[0] for table in tables if not table.role]
        instead = _listed(list(dict.fromkeys(seen))) or tr("nothing else", "없음")
        yield Finding(
            "profile.not_found",
            "warning",
            tr(
                f"{version.name} has no {role} that the profile {profile.name} knows. "
                f"Seen instead: {instead}",
                f"{version.name}에서 {profile.name} 프로필의 {role} 항목을 찾지 못했습니다. "
                f"대신 보인 것: {instead}",
            ),
            version.name,
            role,
            wanted,
            instead,
            tr(
                "Add the file's wording to a copy of the profile, and name it with --config-dir.",
                "프로필 사본에 이 파일의 표현을 추가하고 --config-dir로 지정하세요.",
            ),
        )
