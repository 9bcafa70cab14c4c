"""Where a finding or a match is, in words by which a person can find it.

Reports keep `paragraph 86`, which programs rely on. Word shows no such number, so a person gets
the heading above that paragraph and its first words.
"""

import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from msgspec import structs

from sayso.commands.framework.rehearsal import StepOutcome, view_for
from sayso.contract.blocks import Block, Differences, Table
from sayso.contract.errors import SaysoError
from sayso.contract.places import place_in_words
from sayso.contract.report import Finding
from sayso.session import Plan
from sayso.workspace.entry import Entry
from sayso.workspace.paths import Paths

_MOST_FILES_REREAD = 20
_HEADING_LETTERS, _OPENING_LETTERS = 24, 20
_UNSEEN_NUMBER = re.compile(r"(paragraph|table) \d+")
_CLAUSE = re.compile(r"제\s*\d+\s*[장절조]|(?:Article|Section) \d+")


class Spot(NamedTuple):
    """A file, as the user sees its path, and a place in it as reports name it."""

    path: str
    place: str


class Places:
    """The places that one step of `plan` names."""

    def __init__(self, plan: Plan, outcome: StepOutcome) -> None:
        self._paths = Paths(view_for(plan.bounds, plan.door), plan.cwd)
        self._outcome = outcome
        at = next(at for at, one in enumerate(plan.outcomes) if one is outcome)
        # After a later `cd`, this step's names would lead to other files.
        self._is_lost = any(later.result.cwd for later in plan.outcomes[at + 1 :])
        # A paragraph's first words may be the very value that its finding hides.
        self._may_quote = not (outcome.step.name == "mask" or outcome.step.values.get("personal"))
        self._landmarks: dict[str, dict[str, str]] = {}
        self._file = cache(self._find_file)

    def of_finding(self, finding: Finding) -> Spot | None:
        """A location that names no file is in the file that the step is about."""
        name, _, place = finding.location.partition(": ")
        if spot := self._spot(name, place):
            return spot
        subjects = self._outcome.result.subjects
        if not (name and 0 < len(subjects) <= 2):  # of two versions, places are the newer one's
            return None
        about = self._paths.label(subjects[-1])
        return self._spot(f"{about}/{name}", place) or self._spot(about, finding.location)

    def of_row(self, kinds: list[str], row: list[str]) -> Spot | None:
        cells = dict(zip(kinds, row, strict=True))
        return self._spot(cells.get("file", ""), cells.get("place", ""))

    def in_words(self, spot: Spot | None, location: str) -> str:
        """`location` ends with the place of `spot`."""
        numbered = _UNSEEN_NUMBER.match(spot.place) if spot and self._may_quote else None
        if not (spot and numbered and (landmark := self._landmark(spot.path, numbered[0]))):
            return place_in_words(location)
        name, rest = location.removesuffix(spot.place), spot.place[numbered.end() :]
        return name + landmark + place_in_words(rest)

    def worded(self, finding: Finding) -> Finding:
        if finding.location in finding.message:
            return finding
        location = self.in_words(self.of_finding(finding), finding.location)
        return structs.replace(finding, location=location)

    def worded_block(self, block: Block) -> Block:
        if isinstance(block, Differences):
            return Differences([*map(self.worded, block.findings)], block.table)
        if isinstance(block, Table) and any(one.kind == "place" for one in block.columns):
            return self._worded_table(block)
        return block

    def _worded_table(self, table: Table) -> Table:
        """An outline names its rows' places in their order, each at the start of a line."""
        kinds: list[str] = [column.kind for column in table.columns]
        at, rows, done, rest = kinds.index("place"), [], [], table.outline
        for row in table.rows:
            cells = [str(cell or "") for cell in row]
            spot, bare = self.of_row(kinds, cells), cells[at].partition(" (")[0]
            rows.append([*row[:at], self.in_words(spot, cells[at]), *row[at + 1 :]])
            if bare and (start := rest.find(f"\n  {bare}")) >= 0:
                words = self.in_words(spot and Spot(spot.path, bare), bare)
                done.append(f"{rest[:start]}\n  {words}")
                rest = rest[start + len(f"\n  {bare}") :]
        return structs.replace(table, rows=rows, outline="".join(done) + rest)

    def _spot(self, name: str, place: str) -> Spot | None:
        entry = self._file(name) if name and not self._is_lost else None
        return Spot(self._paths.view.bounds.show(entry.path), place) if entry else None

    def _find_file(self, name: str) -> Entry | None:
        with suppress(SaysoError, OSError):
            entry = self._paths.view.entry(self._paths.resolve(name, follow=True))
            return entry if entry and entry.kind == "file" else None
        return None

    def _landmark(self, path: str, place: str) -> str:
        if path not in self._landmarks and len(self._landmarks) < _MOST_FILES_REREAD:
            self._landmarks[path] = {}
            with suppress(Exception):  # the step has said what is wrong with the file
                self._landmarks[path] = _landmarks_in(self._paths.existing(path))
        return self._landmarks.get(path, {}).get(place, "")


def _landmarks_in(file: Entry) -> dict[str, str]:
    from sayso.documents import model
    from sayso.documents.pieces import own_text
    from sayso.documents.read import open_document

    heading = ""
    found: dict[str, str] = {}
    with open_document(model.Source(file.path, file.name), model.ReadOptions(ocr=False)) as opened:
        for block in opened.blocks:
            own = place_in_words(block.place)
            if isinstance(block, model.Paragraph) and (text := own_text(block, numbered=True)):
                if block.heading or _CLAUSE.match(text):
                    heading, own = _cut(text, _HEADING_LETTERS), ""
                else:
                    own = f"“{_cut(text, _OPENING_LETTERS)}”"
            elif not isinstance(block, model.Table):
                continue
            found.setdefault(block.place, " › ".join(filter(None, (heading, own))))
    return found


def _cut(text: str, letters: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= letters else text[:letters].rstrip() + "…"
