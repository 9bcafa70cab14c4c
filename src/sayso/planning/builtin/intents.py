"""A clause whose spans fit another command than the model's is read as that one."""

import re

from sayso.planning.builtin.clause import Clause
from sayso.planning.builtin.labels import FILTER_ROLES
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene


def settle_intent(scene: Scene) -> None:
    clause, intent = scene.clause, scene.clause.intent
    names = " ".join(clause.texts("file")).lower()
    if intent == "diff" and len(re.findall(r"\.ya?ml\b", names)) == 1:
        clause.become("fieldcheck")
    elif intent == "mv" and clause.has_only("to") and _may_mean_go(scene):
        clause.become("cd")
    elif intent == "rm" and scene.referent.intent == "duplicates" and clause.has_only("it", "all"):
        clause.become("dedupe")
    elif intent == "date" and clause.says("위치|경로"):
        clause.become("pwd")
    elif intent == "grep" and clause.all("named") and not clause.all("has"):
        clause.become("find")
    elif intent == "ls" and _names_a_file(scene):
        clause.become("cat")  # which lists a folder, and shows a file
    elif intent == "cat" and _asks_for_a_list(clause):
        clause.become("ls")
    elif intent == "replace" and clause.all("with") and _replaces_everything(clause):
        clause.all("with")[0].role = "text"
        clause.become("overwrite")


def _may_mean_go(scene: Scene) -> bool:
    """With nothing to move, or after a move, 이동 is going somewhere."""
    has_no_object = scene.referent.intent == "mv" or not scene.referent.is_known
    return scene.clause.shares["cd"] > 0.1 or (has_no_object and scene.clause.says("이동|돌아"))


def _names_a_file(scene: Scene) -> bool:
    """In "show me my to-do list", the place turns out to be a file."""
    clause = scene.clause
    for span in clause.all("in") if clause.has_only("in") else ():
        found = [] if pointer(span.plain) else scene.matching(span.plain)
        if found and not any(scene.is_folder(match.path) for match in found):
            span.role = "file"
    return bool(clause.all("file")) and not clause.all("in", *FILTER_ROLES)


def _asks_for_a_list(clause: Clause) -> bool:
    if clause.all("file", "it", "top") or clause.says("내용|읽|content|read"):
        return False
    is_listing = clause.has_only("in", "all") or clause.says("□ (?:파일[만들]|만)")
    return is_listing and bool(clause.all("in", "kind"))


def _replaces_everything(clause: Clause) -> bool:
    return not clause.all("old") and bool(
        re.search("everything|contents|내용", clause.text.lower())
    )
