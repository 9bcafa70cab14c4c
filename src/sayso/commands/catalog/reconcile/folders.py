"""`reconcile` of a list with a folder: the rows with no file, and the files with no row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.commands.batch.destinations import below
from sayso.commands.batch.inputs import hidden_in, is_litter
from sayso.commands.catalog.reconcile.arguments import ReconcileArguments
from sayso.commands.catalog.reconcile.results import TITLE, listed_differences
from sayso.commands.common.outputs import table_path, with_findings
from sayso.commands.facts.roster import Roster, Row
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.ranks import natural_order
from sayso.commands.tables.options import DECIMAL_MARKS
from sayso.commands.tables.reading import read_files, rows_left_out, rows_meeting
from sayso.contract.errors import UsageError
from sayso.contract.language import counted, tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables.cells import Cells
from sayso.tools.tables.gathering import Wishes
from sayso.workspace import journal
from sayso.workspace.entry import Entry
from sayso.workspace.names import nfc, split_extension, split_path

Place = tuple[str, int]  # a row's sheet and number
Pairs = dict[str, list[Row]]  # by each file's label


class _File(NamedTuple):
    label: str
    names: list[str]  # its own without the ending, then those of the subfolders around it


def reconcile_folder(args: ReconcileArguments, entries: list[Entry], context: Context) -> Result:
    is_table_first = entries[1].kind == "folder"
    table, folder = entries if is_table_first else entries[::-1]
    sheets = [args.first_sheet, args.second_sheet]
    sheet, folder_sheet = sheets if is_table_first else sheets[::-1]
    if args.compare or args.days is not None or args.signs or folder_sheet:
        raise UsageError(
            tr(
                "Against a folder, only the names of its files are compared.",
                "폴더와 대조할 때는 파일 이름만 봅니다.",
            ),
            tr(
                "Leave out --compare, --days, --signs and the folder's sheet.",
                "--compare, --days, --signs와 폴더 쪽 시트 지정을 빼세요.",
            ),
        )
    roster = Roster(args.first if is_table_first else args.second, args.key, context, sheet)
    files = _files(folder, table, context)
    keys = [roster.column(name, "key") for name in args.key] or [_likeliest_key(roster, files)]
    pairs = _pairs(roster, keys, files)
    findings: list[Finding] = []
    wanted = _meeting(args, roster, table, sheet, context, findings)
    with_file = {_place(row) for rows in pairs.values() for row in rows}
    taken = with_file.intersection(map(_place, wanted))
    lacking = [row for row in wanted if _place(row) not in taken]
    strays = [file for file in files if not pairs[file.label]]
    alone = (len(lacking), len(strays)) if is_table_first else (len(strays), len(lacking))
    counts = {"agree": len(taken), "differ": 0, "only_first": alone[0], "only_second": alone[1]}
    key_names = [roster.header[at] for at in keys]
    account = [
        tr(
            f"Rows with a file: {len(taken):,}. Rows with no file: {len(lacking):,}. "
            f"Files with no row: {len(strays):,}",
            f"파일 있음: {len(taken):,}, 파일 없음: {len(lacking):,}, "
            f"목록에 없는 파일: {len(strays):,}",
        ),
        tr(
            f"Looked for {listed(key_names)} in the names of {counted(len(files), 'file')}.",
            f"파일 {len(files):,}개의 이름에서 {listed(key_names)} 값을 찾았습니다.",
        ),
    ]
    left_out = len(roster.rows) - len(wanted)
    if args.where:
        account.append(rows_left_out(nfc(table.name), left_out, len(roster.rows)))
    columns = _differences(roster, keys, lacking, strays, nfc(table.name))
    out = args.output and table_path(args.output, str(TITLE), [table.path], context)
    result = listed_differences(args, account, columns, counts, out, {}, context)
    result.meta = {"key": key_names, "compared": []}
    result.subjects = result.subjects or [entry.path for entry in entries]
    if args.where:
        sides = (left_out, 0) if is_table_first else (0, left_out)
        result.data["leftOut"] = {"first": sides[0], "second": sides[1]}
    findings += [
        *_shared_keys(keys, pairs),
        *_by_other_columns(roster, keys, lacking, strays),
        *_hidden(folder, context),
    ]
    return with_findings(result, findings, args.max_findings)


def _meeting(
    args: ReconcileArguments,
    roster: Roster,
    table: Entry,
    sheet: str,
    context: Context,
    findings: list[Finding],
) -> list[Row]:
    if not args.where:
        return roster.rows
    wishes = Wishes([sheet] if sheet else [], decimal=DECIMAL_MARKS[args.decimal])
    stack = read_files([table], wishes, context).stack
    places = stack.sheet_rows()
    met = {places[row] for row in rows_meeting(stack, args.where, findings)}
    return [row for row in roster.rows if _place(row) in met]


def _place(row: Row) -> Place:
    return row.table.name, row.number


def _files(folder: Entry, table: Entry, context: Context) -> list[_File]:
    """At any depth. The list itself and earlier results are nobody's files."""
    results = journal.all_written(context.command)
    found = [
        entry
        for entry in context.view.walk(folder.path)
        if entry.kind != "folder"
        and not (is_litter(entry) or entry.path == table.path)
        and (entry.path, entry.stamp) not in results
    ]
    return [
        _File(
            nfc(context.label(entry.path)),
            [
                split_extension(entry.name)[0],
                *below(split_path(entry.path)[0], [folder.path])[::-1],
            ],
        )
        for entry in sorted(found, key=lambda entry: natural_order(entry.path))
    ]


def _pairs(roster: Roster, keys: Sequence[int], files: list[_File]) -> Pairs:
    """A file has the rows of which every key is in its name, or else in a subfolder's."""
    names = {name for file in files for name in file.names}
    pairs: Pairs = {}
    for number, key in enumerate(keys):
        fitting = roster.rows_by(key, names)
        for label, own in files:
            rows = next(filter(None, map(fitting.__getitem__, own)), [])
            so_far = set(map(_place, pairs[label] if number else rows))
            pairs[label] = [*{_place(r): r for r in rows if _place(r) in so_far}.values()]
    return pairs


def _likeliest_key(roster: Roster, files: list[_File]) -> int:
    """The column with the most different values in the names. In doubt, it asks."""
    columns = range(len(roster.header))
    worded = [at for at in columns if not _has_small_numbers(roster, at)]
    if len(columns) == 1 or (worded and not files):
        return (worded or columns)[0]
    pairs = {at: _pairs(roster, [at], files) for at in columns}
    values = {at: len({r.cells[at] for rs in pairs[at].values() for r in rs}) for at in columns}
    if not any(values[at] for at in worded):
        raise roster.which("key", columns)
    most = max(values[at] for at in worded)
    best = [at for at in worded if values[at] == most]
    # A department fits as often as a name may, but stands for more rows.
    rows = {at: {_place(row) for found in pairs[at].values() for row in found} for at in best}
    first = min(best, key=lambda at: len(rows[at]))
    if not all(rows[first] <= rows[at] for at in best):
        raise roster.which("key", best)
    return first


def _has_small_numbers(roster: Roster, column: int) -> bool:
    """Such as row numbers, which would fit the months, days and versions in names."""
    texts = [row.cells[column] for row in roster.rows]
    return all(text.isdecimal() and len(text) < 4 for text in texts if text) and any(
        len(text) < 3 for text in texts
    )


def _differences(
    roster: Roster, keys: list[int], lacking: list[Row], strays: list[_File], table: str
) -> list[Cells]:
    def free(name: str) -> str:
        return free(f"{name}_") if name in roster.header else name

    blanks = [None] * len(strays)
    verdicts = [tr("No file", "파일 없음")] * len(lacking)
    verdicts += [tr("Not in the list", "목록에 없음")] * len(strays)
    places = [f"{table}: {row.table.location(row.number, keys[0])}" for row in lacking]
    return [
        Cells.of_texts(free(tr("Result", "결과")), verdicts),
        *(
            Cells.of_texts(roster.header[at], [*(row.cells[at] for row in lacking), *blanks])
            for at in [*keys, *_naming_column(roster, keys)]
        ),
        Cells.of_texts(free(tr("Place", "위치")), [*places, *(file.label for file in strays)]),
    ]


def _naming_column(roster: Roster, keys: list[int]) -> list[int]:
    """The first other column of words that tells rows apart best, if there is one."""

    def variety(at: int) -> int:
        texts = {row.cells[at] for row in roster.rows}
        return sum(bool(text) and not any(map(str.isdecimal, text)) for text in texts)

    others = [at for at, name in enumerate(roster.header) if name and at not in keys]
    return sorted(filter(variety, others), key=variety, reverse=True)[:1]


def _shared_keys(keys: list[int], pairs: Pairs) -> Iterator[Finding]:
    """One file would pass for that of each of two namesakes."""
    rows: dict[str, set[Place]] = defaultdict(set)
    for found in pairs.values():
        for row in found:
            rows[" ".join(row.cells[at] for at in keys)].add(_place(row))
    if shared := [key for key, places in rows.items() if len(places) > 1]:
        message = tr(
            f"Several rows have one key, and each counts as having its file: {listed(shared)}",
            f"같은 값을 가진 행이 여럿인데, 모두 파일이 있는 것으로 보았습니다: {listed(shared)}",
        )
        remedy = tr("A second --key tells them apart.", "--key를 하나 더 주면 구별합니다.")
        yield Finding("reconcile.ambiguous", "warning", message, suggestion=remedy)


def _by_other_columns(
    roster: Roster, keys: list[int], lacking: list[Row], strays: list[_File]
) -> Iterator[Finding]:
    """A file that has a client's name, where the others have a code."""
    open_rows = set(map(_place, lacking))
    for at, name in enumerate(roster.header if lacking and strays else ()):
        if at in keys or _has_small_numbers(roster, at):
            continue
        for label, rows in _pairs(roster, [at], strays).items():
            if len(rows) == 1 and _place(rows[0]) in open_rows:
                key, value = rows[0].cells[keys[0]], f"{name} {rows[0].cells[at]}"
                message = tr(
                    f"It may be the file of {key}, as its name has {value}.",
                    f"{key}의 파일일 수 있습니다. 이름에 들어 있는 값: {value}",
                )
                yield Finding("reconcile.near", "warning", message, label)


def _hidden(folder: Entry, context: Context) -> Iterator[Finding]:
    if names := listed(hidden_in([folder.path], context)):
        message = tr(f"Hidden, and not counted: {names}", f"숨겨져 있어 세지 않은 것: {names}")
        yield Finding("input.not_entered", "info", message)
