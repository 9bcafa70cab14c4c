"""What the view met on the way, such as a file that could not be searched, as findings."""

from sayso.commands.framework.declaration import Result
from sayso.contract.report import Summary
from sayso.workspace.view import View

MAX_NOTICES = 50


def attach_notices(result: Result, view: View) -> None:
    notices = view.take_notices()
    if result.summary or len(notices) > MAX_NOTICES:
        result.summary = (result.summary or Summary.of(result.findings)) + Summary.of(notices)
    result.findings += notices[:MAX_NOTICES]
