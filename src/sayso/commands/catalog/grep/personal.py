"""`grep --personal`: a finding for each value, and for each file that could not be searched."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from msgspec import structs

from sayso.commands.batch.destinations import below
from sayso.commands.batch.inputs import hidden_in
from sayso.commands.catalog.grep.arguments import GrepArguments
from sayso.commands.common.listing import nothing_found
from sayso.commands.common.paging import window
from sayso.commands.common.personal import (
    counts_in_words,
    kinds_of,
    not_sought,
    pictures_warning,
    without_values,
)
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.framework.step import make_step
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.searching import unsearched
from sayso.commands.selection.select import select
from sayso.commands.selection.wording import listed
from sayso.contract.batch import in_parallel
from sayso.contract.blocks import Column, Message, Table
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.contract.places import place_in_words
from sayso.contract.report import Finding, Summary
from sayso.contract.screen import one_line
from sayso.documents.model import Source
from sayso.tools.personal.finding.scan import Scan, Sighting
from sayso.tools.personal.kinds import NAMES, Kind
from sayso.workspace.entry import Entry
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import nfc, split_path

_DEFAULTS = {"look_inside": True, "recursive": True}
_MOST_WARNINGS = 200
_MOST_NAMED = 10
_COLUMNS = (
    Column(Text("File", "파일")),
    Column(Text("Place", "위치")),
    Column(Text("Kind", "종류")),
    Column(Text("Value", "값")),
)


class _Searched(NamedTuple):
    """No text of it holds a whole value."""

    name: str
    path: str  # as the report has it
    counts: Counter[Kind]
    shown: list[Sighting]
    gap: Finding | None
    pictures: int


def _search(kinds: tuple[Kind, ...], most: int, file: tuple[Source, str, str]) -> _Searched:
    source, inner_name, path = file
    scan = Scan(source, inner_name, kinds)
    shown = [
        structs.replace(one, place=scan.hide(one.place)) for one in scan.sightings[: most or None]
    ]
    name, gap = scan.hide(source.name), None
    if scan.gaps:
        gap = unsearched(name, scan.gaps[0])
        gap.message = scan.hide(gap.message)
    counts = Counter(one.kind for one in scan.sightings)
    return _Searched(name, scan.hide(path), counts, shown, gap, scan.pictures)


def find_personal(args: GrepArguments, context: Context) -> Result:
    view, entries = context.view, select(args, context, **_DEFAULTS)
    wanted = [e for e in entries if e.kind == "file" and not _is_litter(e)]
    files = view.downloaded(wanted)
    named = [context.resolve(typed, follow=True) for typed in args.paths or ["."]]
    roots = sorted(filter(view.is_folder, named), key=len)
    jobs = [
        (
            Source(view.source(file, depend=False), nfc(context.label(file.path))),
            "/".join([*below(split_path(file.path)[0], roots), file.name]),
            view.bounds.show(file.path),
        )
        for file in files
    ]
    search = partial(_search, kinds_of(args.only), args.per_file)
    searched = list(in_parallel(search, jobs, tr("Searching", "검색하는 중")))
    holding = [one for one in searched if one.counts]
    shown, more = window(holding, args.limit, args.offset)
    total = sum(one.counts.total() for one in holding)
    if any(len(one.shown) < one.counts.total() for one in shown):
        label = tr("Show every match", "찾은 곳 모두 보기")
        more.offers.append(Offer(label, values={"per_file": 0}))
        hint = tr("For all: --per-file 0", "모두 보기: --per-file 0")
        more.blocks.insert(0, Message("…", hint, quiet=True))
    missed = Result() if entries else nothing_found(args, context, **_DEFAULTS)
    warnings = [one.gap for one in searched if one.gap]
    unread = len(warnings) + len(wanted) - len(files)
    with_pictures = [one.name for one in searched if one.pictures and not one.gap]
    notes = pictures_warning("search.pictures", with_pictures) + missed.findings
    hidden = [] if args.hidden else hidden_in(roots, context, deep=args.recursive is not False)
    hidden = sorted({*hidden} - {*map(context.label, named)})
    notes += without_values([*view.take_notices(), *_hidden_warning(hidden)])
    if hidden:
        more.offers.append(
            Offer(tr("Include hidden files", "숨김 파일 포함"), values={"hidden": True})
        )
    pairs = [(one, sighting) for one in shown for sighting in one.shown]
    rows = [(one.name, place_in_words(s.place), str(NAMES[s.kind]), s.masked) for one, s in pairs]
    return Result(
        blocks=[
            Table(Text("Personal data", "개인정보"), _COLUMNS, rows, _outline(list(shown))),
            *more.blocks,
            Message(_tally(total, len(holding), len(wanted), unread, len(hidden))),
            Message(not_sought(), quiet=True),
        ],
        data={
            "matches": [
                {"path": one.path, "place": s.place, "kind": s.kind, "text": s.masked}
                for one, s in pairs
            ],
            "total": total,
            "files": len(holding),
        },
        findings=[_finding(one.name, s) for one, s in pairs] + warnings[:_MOST_WARNINGS] + notes,
        summary=Summary(error=total) + Summary.of(warnings + notes),
        subjects=[file.path for file, one in zip(files, searched, strict=True) if one.counts],
        offers=more.offers + missed.offers + ([_masking(args)] if holding else []),
    )


def _is_litter(entry: Entry) -> bool:
    return is_owner_file(entry.name) or entry.is_clutter


def _hidden_warning(labels: list[str]) -> list[Finding]:
    message = tr("Hidden, and not searched: ", "숨겨져 있어 검색하지 않은 것: ") + listed(
        labels, _MOST_NAMED
    )
    remedy = tr("--hidden searches them.", "--hidden을 쓰면 검색합니다.")
    return [Finding("search.skipped", "warning", message, suggestion=remedy)] if labels else []


def _sentence(sighting: Sighting) -> str:
    return f"{NAMES[sighting.kind]} {sighting.masked}"


def _finding(name: str, one: Sighting) -> Finding:
    location = Source("", name).at(one.place)
    return Finding(f"personal.{one.kind}", "error", _sentence(one), location, actual=one.masked)


def _outline(files: list[_Searched]) -> str:
    lines = []
    for one in files:
        lines.append(one_line(f"{one.name} ({counts_in_words(one.counts)})"))
        lines += [one_line(f"  {place_in_words(s.place)}: {_sentence(s)}") for s in one.shown]
        if left := one.counts.total() - len(one.shown):
            lines.append(tr(f"  … {left:,} more", f"  … 외 {left:,}곳"))
    return "\n".join(lines)


def _tally(total: int, holding: int, files: int, unread: int, hidden: int) -> str:
    tally = tr(
        f"{counted(total, 'value')} in {holding:,} of {counted(files, 'file')}",
        f"파일 {files:,}개 중 {holding:,}개에서 개인정보 {total:,}건을 찾았습니다",
    )
    gaps = tr(
        f"; {counted(unread, 'file')} not searched, or only in part",
        f" (검색하지 못했거나 일부만 검색한 파일 {unread:,}개)",
    )
    unseen = tr(
        f"; {counted(hidden, 'hidden item')} not searched",
        f" (검색하지 않은 숨김 항목 {hidden:,}개)",
    )
    return tally + (gaps if unread else "") + (unseen if hidden else "")


def _masking(args: GrepArguments) -> Offer:
    selection = {name: getattr(args, name) for name in Selection.__struct_fields__}
    values = dict(zip(Selection.__struct_encode_fields__, selection.values(), strict=True))
    values |= {"paths": args.paths or ["."], "recursive": args.recursive is not False}
    step = make_step("mask", **values, only=args.only)
    return Offer(tr("Make masked copies", "개인정보를 가린 사본 만들기"), step.line)
