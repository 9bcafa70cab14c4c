"""Who on a list has sent nothing to a folder: one job, whichever verbs it is asked with."""

import re

from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.request import Phrase, Request
from sayso.planning.builtin.grounding import Scope, Wanted, best_of
from sayso.planning.builtin.scorer import Fit

_COMPARING = {"diff", "reconcile"}
_VERBS = {*_COMPARING, "combine", "find", "ls", "count"}
_NAMES = ("file", "in", "with", "part", "where", "old")
_ASKS_WHO = re.compile(
    r"안 ?(?:[낸냈]|보[낸냈]|올[린렸]|제출)|(?:내|제출하|보내)지 ?않|미제출"
    r"|안 ?들어온|없는 ?(?:곳|사람|거래처|업체)|\b(?:has|have) no\b"
    r"|빠진 ?(?:팀|부서|사람|곳)|\b(?:who|which \w+)(?:'s| is| are)(?: still)? missing"
    r"|(?:ha(?:s|ve)|did) ?n.?t (?:yet )?(?:sen|sub|hand|turn)"
)


def as_a_roll_call(requests: list[Request], scope: Scope) -> list[Request]:
    """Where one table and one folder are named. What was sent is combined, if it is tables."""
    verbs = {request.verb for request in requests}
    asks_who = any(
        _ASKS_WHO.search(phrase.text.lower()) for r in requests for phrase in r.all("", "if", "why")
    )
    if not (verbs <= _VERBS and (asks_who or verbs <= _COMPARING)):
        return requests
    named = [phrase for request in requests for phrase in request.all(*_NAMES)]
    folders = [(phrase, path) for phrase in named if (path := _called(phrase, "folder", scope))]
    files = {phrase: _called(phrase, "file", scope) for phrase in named}
    tables = [phrase for phrase in named if is_table_file(files[phrase])]
    tables = tables[:1] if len({files[name] for name in tables}) == 1 else tables
    if len(folders) != 1 or len(tables) != 1 or folders[0][0] == tables[0]:
        return requests
    [(place, folder)], [table] = folders, tables
    if not asks_who and (len(named) != 2 or place.role == "in"):
        return requests  # the folder may only say where the files are
    if not (asks_who and any(map(is_table_file, scope.names.beneath(folder)))):
        pair = (table.as_role("file"), Phrase("file", place.text, paths=(folder,)))
        output = (p for one in requests for p in one.all("new", "to", "ext"))
        return [Request("reconcile", (Phrase("", "reconcile"), *pair, *output))]
    if [(one.verb, one.all("with")) for one in requests] == [("combine", [table])]:
        return requests
    kept = [p for one in requests for p in one.all("new", "to", "ext", "except", "during")]
    return [
        Request(
            "combine", (Phrase("", "combine"), place.as_role("in"), table.as_role("with"), *kept)
        )
    ]


def _called(phrase: Phrase, wanted: Wanted, scope: Scope) -> str:
    """The one path that has just that name, if any."""
    found = best_of(scope.matches(phrase.plain, wanted=wanted))
    least = Fit.LOOSE if wanted == "file" else Fit.TRANSLATED  # "the staff list" is staff.xlsx
    is_sure = len(found) == 1 and found[0].is_whole and found[0].fit >= least
    return found[0].path if is_sure else ""
