"""The facts of each file: its own, its row's in a roster, and those that are read from it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from sayso import system
from sayso.commands.batch.cache import identity
from sayso.commands.facts.roster import Roster
from sayso.commands.framework.context import Context
from sayso.contract.batch import in_parallel
from sayso.contract.errors import InputError, explained
from sayso.contract.language import current_language, tr
from sayso.contract.report import Finding
from sayso.documents.facts.model import Fact, Facts, Value
from sayso.documents.model import Source
from sayso.workspace.entry import Entry
from sayso.workspace.names import nfc, split_extension, split_path


class FileFacts(NamedTuple):
    entry: Entry
    facts: Facts
    cause: str = ""  # why some may be unknown: the file, or a page of it, could not be read
    remedy: str = ""
    listed: Sequence[str] = ()  # the facts that are from a roster


def _parts(entry: Entry) -> tuple[str, str]:
    name = nfc(entry.name)
    return (name, "") if entry.kind == "folder" else split_extension(name)


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(max(seconds, 0)))


def _arrived(entry: Entry) -> datetime | None:
    """When this copy came to be on this disk. Not every file system records it."""
    nanoseconds = system.born(entry.origin) if entry.origin else 0
    return _moment(nanoseconds / 1e9) if nanoseconds else None


# What needs no reading. `n` is given by whoever counts the files.
OWN: dict[str, Callable[[Entry], Value | None]] = {
    "name": lambda entry: _parts(entry)[0],
    "ext": lambda entry: _parts(entry)[1][1:],
    "folder": lambda entry: nfc(split_path(split_path(entry.path)[0])[1]),
    "size": lambda entry: entry.size if entry.kind == "file" else None,
    "modified": lambda entry: _moment(entry.modified),
    "downloaded": _arrived,
    "received": _arrived,
    "today": lambda _: date.today(),
    "n": lambda _: 0,
}

_Read = tuple[Facts, str, str]
_MOST_KEPT = 20_000
# A plan is rehearsed several times. Nothing is stored for another process.
_kept: OrderedDict[Hashable, _Read] = OrderedDict()
_lock = threading.Lock()


def facts_of(
    entries: Sequence[Entry],
    names: Sequence[str],
    context: Context,
    roster: Roster | None = None,
    *,
    depend: bool = True,
) -> list[FileFacts]:
    """With `depend`, a change to a file that was read makes the plan stale."""
    own = [name for name in names if name in OWN]
    listed = [name for name in names if name not in OWN and roster and roster.has(name)]
    inside = tuple(name for name in names if name not in (*own, *listed))
    read = _read_all(entries, inside, context, depend) if inside else {}
    found = []
    for entry in entries:
        facts, cause, remedy = read.get(entry.path) or ({name: [] for name in inside}, "", "")
        values = {name: OWN[name](entry) for name in own}
        facts = facts | {name: [] if v is None else [Fact(v)] for name, v in values.items()}
        if roster and listed:
            rows = roster.rows_for(_parts(entry)[0])
            facts |= {name: roster.facts(rows, name) for name in listed}
            cause = cause if rows else roster.no_row()
        found.append(FileFacts(entry, {name: facts[name] for name in names}, cause, remedy, listed))
    return found


def _read_all(
    entries: Sequence[Entry], names: tuple[str, ...], context: Context, depend: bool
) -> dict[str, _Read]:
    view, language = context.view, current_language()
    files = view.downloaded([entry for entry in entries if entry.kind == "file"])
    sources = [Source(view.source(entry, depend=depend), entry.name) for entry in files]
    keys = [(source, identity(source.path), names, language) for source in sources]
    with _lock:
        answers = {key: _kept[key] for key in keys if key in _kept}
    new = [key for key in keys if key not in answers]
    label = tr("Reading", "읽는 중")
    answers.update(
        zip(new, in_parallel(partial(_read, names), [key[0] for key in new], label), strict=True)
    )
    with _lock:
        _kept.update((key, answers[key]) for key in new if not answers[key][1])
        while len(_kept) > _MOST_KEPT:
            _kept.popitem(last=False)
    return {entry.path: answers[key] for entry, key in zip(files, keys, strict=True)}


def _read(names: tuple[str, ...], source: Source) -> _Read:
    from sayso.documents.facts.reading import read_facts

    gaps: list[Finding] = []
    try:
        facts = read_facts(source, names, gaps=gaps)
    except (InputError, OSError) as error:
        known = explained(error, source.name)
        return {name: [] for name in names}, known.message, known.suggestion
    return (facts, gaps[0].message, gaps[0].suggestion) if gaps else (facts, "", "")
