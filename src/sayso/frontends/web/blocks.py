"""A step's result as the page draws it: typed blocks, whose rows lead into the reader."""

from typing import assert_never

from msgspec import to_builtins

from sayso.commands.framework.rehearsal import StepOutcome
from sayso.contract.blocks import Block, Differences, Document, Message, Table
from sayso.contract.render import unlisted_text, unsaid
from sayso.contract.report import Finding, Summary
from sayso.frontends.places import Places, Spot
from sayso.frontends.web.odd_names import readable
from sayso.frontends.web.shapes import Record
from sayso.session import Plan

_ONE_TEXT = ("paragraph_changed", "paragraph_added", "paragraph_removed")


def blocks_of(plan: Plan, outcome: StepOutcome) -> list[Record]:
    """It ends with the findings that no block has told."""
    result, places = outcome.result, Places(plan, outcome)
    records = [record for block in outcome.blocks if (record := _block(block, places))]
    if findings := unsaid(result.findings, outcome.output):
        records.append({"type": "findings", "findings": [_finding(f, places) for f in findings]})
    if unlisted := unlisted_text(result.summary or Summary.of(result.findings), result.findings):
        records.append({"type": "message", "text": unlisted, "quiet": True})
    return records


def _block(block: Block, places: Places) -> Record | None:
    """None for a block with nothing in it."""
    match block:
        case Message():
            return {"type": "message", "text": block.text, "quiet": block.quiet}
        case Table():
            return _table(block, places)
        case Document():
            return _document(block) if block.text else None
        case Differences():
            findings = [_difference(finding, places) for finding in block.findings]
            return {"type": "differences", "findings": findings} if findings else None
        case _:
            assert_never(block)


def _table(table: Table, places: Places) -> Record | None:
    shown, rows = table.on_screen()
    if not shown:
        return _block(Document(table.outline), places)
    if not rows:
        return None
    kinds: list[str] = [column.kind for column in shown]
    columns = [{"title": str(c.title), "numeric": c.is_numeric, "kind": c.kind} for c in shown]
    record: Record = {"type": "table", "columns": columns, "rows": rows}
    if "file" in kinds:
        record["spots"] = [_row_spot(table, kinds, row, places) for row in rows]
    return record


def _row_spot(table: Table, kinds: list[str], row: list[str], places: Places) -> Record | None:
    """It also puts the row's place in words."""
    spot = places.of_row(kinds, row)
    if "place" in kinds:
        row[kinds.index("place")] = places.in_words(spot, row[kinds.index("place")])
    found = table.sought and table.sought.search(row[-1])
    return _spot(spot, found[0] if found else "")


def _spot(spot: Spot | None, words: str = "") -> Record | None:
    return {"path": readable(spot.path), "place": spot.place, "words": words} if spot else None


def _document(document: Document) -> Record:
    record: Record = {"type": "document", "text": document.text}
    if excerpt := document.excerpt:
        record["spot"] = _spot(Spot(excerpt.path, excerpt.place), excerpt.words)
        record["isContinued"] = excerpt.is_continued
        if excerpt.is_markdown:
            from sayso.frontends.web.reader.excerpts import formatted

            record["formatted"] = formatted(document.text)
    return record


def _finding(finding: Finding, places: Places, words: str = "") -> Record:
    spot = places.of_finding(finding)
    place = places.in_words(spot, finding.location)
    return {**to_builtins(finding), "place": place, "spot": _spot(spot, words)}


def _difference(finding: Finding, places: Places) -> Record:
    """`runs` is the text once, with what went and what came marked in it."""
    from sayso.tools.design_diff.words import edits

    old, new, runs, done = finding.expected, finding.actual, [], 0
    for before, after in edits(old, new):
        parts = (new[done : after.start], ""), (old[before], "deleted"), (new[after], "inserted")
        runs += [{"text": text, "looks": look.split()} for text, look in parts if text]
        done = after.stop
    came = next((run["text"] for run in runs if run["looks"] == ["inserted"]), "")
    runs += [{"text": new[done:], "looks": []}] if new[done:] else []
    is_marked = any(run["looks"] for run in runs)  # a change of spacing marks no word
    return _finding(finding, places, str(came)[:100]) | {
        "runs": runs,
        "runsSayAll": is_marked and finding.rule_id in _ONE_TEXT,
    }
