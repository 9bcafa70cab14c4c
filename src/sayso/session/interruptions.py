"""Tells of plans that a crash left half done."""

from sayso.contract.language import counted, tr
from sayso.contract.report import Finding
from sayso.workspace import journal


def interruptions(folder: str) -> list[Finding]:
    if not any(journal.entries("state IN ('running', 'untold')")):
        return []
    from sayso.workspace.recovery import interrupted_plans

    return [
        Finding(
            "plan.interrupted",
            "warning",
            tr(
                f"Interrupted after {counted(entry.changes, 'change')}: {entry.title}",
                f"변경 {entry.changes:,}개를 마친 뒤 중단된 작업이 있습니다: {entry.title}",
            ),
            suggestion=tr(
                "Nothing is lost. `undo` restores the start.",
                "잃은 파일은 없습니다. `undo`로 처음 상태로 되돌릴 수 있습니다.",
            ),
        )
        for entry in interrupted_plans(folder)
    ]
