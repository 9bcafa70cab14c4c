"""What is wrong with the journal or its folder, for `doctor`, `history` and `undo` to say."""

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.contract.state import state_folder
from sayso.workspace import reserve, trash_notes
from sayso.workspace.store import has_database, journals_set_aside, rows, set_aside


def check() -> list[Finding]:
    """Raises if the journal cannot be used. Else a warning if earlier history has been lost."""
    if not (has_database() or trash_notes.tokens()):
        return []
    query = "SELECT 1 FROM plans WHERE state = 'lost' AND id IN (SELECT plan FROM trash) LIMIT 1"
    was_refilled, damaged = rows(query), journals_set_aside()
    if not (was_refilled or damaged):
        return []
    message = tr(
        "The journal was damaged or deleted, so plans from before that cannot be undone.",
        "작업 기록이 손상되거나 지워져서, 그 전의 작업은 되돌릴 수 없습니다.",
    )
    remedy = tr(
        "What they removed is still in `trash list`.", "그때 지운 것은 `trash list`에 있습니다."
    )
    if damaged:
        remedy += tr(
            f" The damaged one may be deleted: {damaged[-1]}",
            f" 손상된 기록은 지워도 됩니다: {damaged[-1]}",
        )
    return [Finding("journal.lost", "warning", message, suggestion=remedy)]


def examine() -> list[Finding]:
    """As `check`, after reading every page of the journal."""
    if has_database() and rows("PRAGMA quick_check") != [("ok",)]:
        set_aside()
    findings = check()
    if reserve.is_needed():
        message = tr(
            f"The disk that holds the journal is full: {state_folder()}",
            f"작업 기록이 있는 디스크가 가득 찼습니다: {state_folder()}",
        )
        remedy = tr("`trash empty` may free some space.", "`trash empty`로 공간을 확보해 보세요.")
        findings.append(Finding("disk.low", "warning", message, suggestion=remedy))
    return findings
