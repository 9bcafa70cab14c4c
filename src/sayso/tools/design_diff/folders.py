"""Two folders: files are paired by name, and then compared."""

import filecmp
import os
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from msgspec import structs

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.design_diff.changes import Change, Comparison, Panel
from sayso.tools.design_diff.versions import Options, compare_files
from sayso.workspace.names import folded

Files = Mapping[str, Source]  # by the path within the folder


def compare_folders(old: Files, new: Files, options: Options) -> Comparison:
    found = Comparison()
    earlier = _earlier_names(old, new)
    for name in sorted(old.keys() - earlier.values()):
        found.changes.append(Change("file_removed", "", name, name, file=old[name].name))
    for name in track(sorted(new), tr("Comparing", "비교 중")):
        if name not in earlier:
            found.changes.append(Change("file_added", "", name, new=name, file=new[name].name))
        elif not filecmp.cmp(old[earlier[name]].path, new[name].path, shallow=False):
            _add_file(found, old[earlier[name]], new[name], options)
    filecmp.clear_cache()
    return found


def _earlier_names(old: Files, new: Files) -> dict[str, str]:
    """By the same name, or else the same but for its case, or else its extension too."""
    earlier = {name: name for name in new if name in old}
    for alike in (folded, lambda name: folded(os.path.splitext(name)[0])):
        ours, theirs = old.keys() - earlier.values(), new.keys() - earlier.keys()
        counts = Counter(map(alike, ours)) | Counter(map(alike, theirs))
        single = {alike(name): name for name in ours if counts[alike(name)] == 1}
        earlier |= {name: single[alike(name)] for name in theirs if alike(name) in single}
    return earlier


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


def _named_panel(file: str, make: Callable[[], Panel]) -> Panel:
    panel = make()
    return panel._replace(title=f"{file}: {panel.title}".removesuffix(": "))
