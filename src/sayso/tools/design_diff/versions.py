"""Two versions of one file."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from sayso.contract.errors import UsageError, nearest
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.documents.choices import one_of
from sayso.documents.model import Source
from sayso.tools.design_diff import notes
from sayso.tools.design_diff.changes import Change, Comparison
from sayso.tools.design_diff.content import Part, Position, Version
from sayso.tools.design_diff.matching import NONE, Matching, match, overlap
from sayso.tools.design_diff.parts import PartPair, contents
from sayso.tools.design_diff.pictures import picture_changes
from sayso.tools.design_diff.profile import Profile
from sayso.tools.design_diff.prose import Likeness
from sayso.tools.design_diff.reading import (
    TABLE_ENDINGS,
    is_long_csv,
    read_side_by_side,
    read_version,
)
from sayso.tools.design_diff.values import Values


class Options(NamedTuple):
    key: Sequence[str] = ()
    profiles: Sequence[Profile] = ()  # of several, each file takes the one that fits it best


def compare_files(before: Source, after: Source, options: Options) -> Comparison:
    sources = before, after
    as_table = bool(options.key) or any(s.name.lower().endswith(TABLE_ENDINGS) for s in sources)
    if not options.profiles and all(map(is_long_csv, sources)):
        profile, (old, new) = None, read_side_by_side(sources)
    else:
        old, profile = _read_by_profile(before, options.profiles, as_table=as_table)
        new = read_version(after, profile, as_table=as_table)
    found = Comparison(notes=list(notes.about_versions(old, new)))
    sheets = _match_parts(old.parts, new.parts)
    pairs = {b: PartPair(old.parts[a], new.parts[b], options.key) for a, b in sheets.pairs}
    by_old_name = {pair.old.name: pair for pair in pairs.values()}

    def follow(sheet: str, position: Position) -> tuple[str, Position]:
        pair = by_old_name.get(sheet)
        return (pair.new.name, pair.follow(position)) if pair else (sheet, position)

    is_alike, values = old.format == new.format, Values(old.types, new.types)
    likeness: Likeness = "unwrapped" if new.format == "pdf" else "exact"
    likeness = likeness if is_alike else "bare"
    for a, b in sheets.steps():
        if NONE in (a, b):
            _report_sheet(old.parts[a] if b == NONE else new.parts[b], found, is_new=a == NONE)
            continue
        was, now = old.parts[a].name, new.parts[b].name
        if was and now and was != now:
            found.changes.append(Change("sheet_renamed", now, now, was, now))
        pairs[b].report(follow if is_alike else None, values, likeness, found)
    if is_alike:
        found.changes += picture_changes(old.images, new.images)
    aligned = [table for pair in pairs.values() for table in pair.aligned.values()]
    found.columns = [name for table in aligned for name in table.new.names]
    found.has_named_key = any(table.has_named_key for table in aligned)
    if profile:
        _judge(found, old, new, profile)
    elif options.profiles and found.changes:
        found.notes.append(notes.not_judged())
    return found


def is_design(source: Source, options: Options) -> bool:
    """Whether a profile finds anything in it that others rely on."""
    if not options.profiles:
        return False
    version, profile = _read_by_profile(source, options.profiles, as_table=False)
    return bool(profile and profile.can_judge(version.roles))


def _read_by_profile(
    source: Source, profiles: Sequence[Profile], *, as_table: bool
) -> tuple[Version, Profile | None]:
    """The profile that finds the most. One that was asked for alone is used whatever it finds."""
    best: tuple[Version, Profile] | None = None
    for profile in profiles:
        version = read_version(source, profile, as_table=as_table)
        fits = len(profiles) == 1 or profile.can_judge(version.roles)
        if fits and not (best and len(best[0].roles) >= len(version.roles)):
            best = version, profile
    return best or (read_version(source, None, as_table=as_table), None)


def check_key(found: Comparison, key: Sequence[str]) -> None:
    """A key is for the tables that have it, but some table must."""
    if key and not found.has_named_key:
        missing = next((name for name in key if name not in found.columns), key[0])
        offers = [
            Offer(
                tr(f"Pair the rows by {name}", f"{name} 열로 행을 짝지어 비교"),
                values={"key": [name if given == missing else given for given in key]},
            )
            for name in nearest(missing, list(filter(None, found.columns)), 1)
        ]
        offers.append(
            Offer(
                tr("Pair the rows automatically", "행을 자동으로 짝지어 비교"), values={"key": []}
            )
        )
        raise UsageError(
            tr(
                f"No table has this key in both versions: {', '.join(key)}",
                f"두 버전 모두에 이 키 열이 있는 표가 없습니다: {', '.join(key)}",
            ),
            one_of(missing, dict.fromkeys(filter(None, found.columns)))
            if found.columns
            else tr("Leave out --key.", "--key를 빼세요."),
            rule_id="key.missing",
            offers=offers,
        )


def _match_parts(old: list[Part], new: list[Part]) -> Matching:
    if len(old) == len(new) == 1:
        return Matching([0], 1)

    def score(
        a: tuple[str, frozenset[Hashable]], b: tuple[str, frozenset[Hashable]], near: bool
    ) -> float:
        likeness = overlap(a[1], b[1]) if a[1] or b[1] else near
        return likeness if likeness >= 0.6 else 0

    ours, theirs = ([(part.name, contents(part)) for part in parts] for parts in (old, new))
    return match(ours, theirs, lambda sheet: sheet[0], lambda sheet: sheet[1], score)


def _report_sheet(sheet: Part, found: Comparison, *, is_new: bool) -> None:
    """One change, with all that is on the sheet shown on the page."""
    name = sheet.name
    change = (
        Change("sheet_added", name, name, new=name)
        if is_new
        else Change("sheet_removed", name, name, name)
    )
    roles = [entry.role for entry in sheet.entries] + [table.role for table in sheet.tables]
    change.role = next(filter(None, roles), "")
    found.changes.append(change)
    inside, sides = Comparison(), [sheet, Part(name)]
    PartPair(sides[is_new], sides[not is_new], ()).report(None, Values(), "exact", inside)
    found.panels += inside.panels


def _judge(found: Comparison, old: Version, new: Version, profile: Profile) -> None:
    for change in found.changes:
        change.advice = profile.advice(change)
    found.is_judged = profile.can_judge(old.roles)
    found.notes += [*notes.not_found(old, profile), *notes.not_found(new, profile)]
