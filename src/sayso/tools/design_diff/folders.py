"""Two folders, or two trees of git's: a file that cannot be read does not stop the others."""

import filecmp
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import structs

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.documents.formats import claimed_format
from sayso.documents.model import Source
from sayso.tools.design_diff.changes import Change, Comparison, Panel
from sayso.tools.design_diff.pairing import Files, earlier_files
from sayso.tools.design_diff.versions import Options, compare_files, is_design


def compare_folders(old: Files, new: Files, options: Options) -> Comparison:
    found = Comparison()
    earlier = earlier_files(old, new)
    for name in sorted(old.keys() - {one.name for one in earlier.values()}):
        change = Change("file_removed", "", name, name, file=old[name].name)
        if _is_design(old[name], options):
            found.is_judged = True
            change.advice = tr(
                f"Those who rely on {name} must stop using it.",
                f"이 설계에 의존하는 쪽에서 사용을 중단해야 합니다: {name}",
            )
        found.changes.append(change)
    for name in track(sorted(new), tr("Comparing", "비교 중")):
        if name not in earlier:
            found.changes.append(Change("file_added", "", name, new=name, file=new[name].name))
            continue
        was, is_renamed = earlier[name]
        if is_renamed:
            found.changes.append(Change("file_renamed", "", name, was, name, file=new[name].name))
        if was != name:
            found.pairs[new[name].name] = old[was].name
        if not filecmp.cmp(old[was].path, new[name].path, shallow=False):
            _add_file(found, old[was], new[name], options)
    filecmp.clear_cache()
    found.is_judged = found.is_judged or any(_is_design(one, options) for one in new.values())
    return found


def compare_revisions(old: Source | None, new: Source | None, options: Options) -> Comparison:
    """One file of a repository. With neither version, it is in the middle of a merge."""
    if not (old and new):
        ours, theirs = ({one.name: one} if one else {} for one in (old, new))
        found = compare_folders(ours, theirs, options)
        if not (old or new):
            found.changes.append(Change("file_changed", "", remark=tr("unmerged", "병합 충돌")))
        return found
    found = Comparison()
    if old.name != new.name:
        found.changes.append(Change("file_renamed", "", new.name, old.name, new.name))
    if not filecmp.cmp(old.path, new.path, shallow=False):
        _add_file(found, old, new, options)
    return found


def _is_design(source: Source, options: Options) -> bool:
    with suppress(InputError):
        return is_design(source, options)
    return False


def _add_file(found: Comparison, old: Source, new: Source, options: Options) -> None:
    name = new.name
    try:
        one = compare_files(old, new, options)
    except InputError as error:
        found.changes.append(Change("file_changed", "", name, file=name))
        found.notes.append(
            Finding(
                "not_compared", "info", error.message, error.location, suggestion=error.suggestion
            )
        )
        found.unread += [name] if claimed_format(name) else []
        return
    for change in one.changes:
        change.file = name
    found.changes += one.changes
    for note in one.notes:
        is_placed = note.location.startswith((old.name, name))
        place = note.location if is_placed else f"{name}: {note.location}".removesuffix(": ")
        found.notes.append(structs.replace(note, location=place))
    found.panels += [partial(_named_panel, name, panel) for panel in one.panels if one.changes]
    found.keys |= {f"{name}: {place}": key for place, key in one.keys.items()}
    found.columns += one.columns
    found.better_keys += one.better_keys
    found.has_named_key |= one.has_named_key
    found.is_judged |= one.is_judged


def _named_panel(file: str, make: Callable[[], Panel]) -> Panel:
    panel = make()
    return panel._replace(title=f"{file}: {panel.title}".removesuffix(": "))
