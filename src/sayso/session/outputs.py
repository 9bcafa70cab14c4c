"""While a plan that makes files waits, a name or a place that is said is for those files."""

import re
from itertools import pairwise

from msgspec import structs

from sayso.commands.framework.request import Phrase, Request
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.clauses import makes_files
from sayso.planning.builtin.phrases import TRANSFERS, gap

_SAVE_AS = re.compile(
    r"((?:\S*[^\s을를에서만도고] )*\S+?)(?<![별대따나])(?<!파일)으?로 저장\S*(?: ?주세요| 줘)?\W*"
)


def with_its_output(requests: list[Request], fragment: Request, line: str) -> list[Request]:
    """The requests with the name, place or format that was said. Empty if the line says more."""
    *before, base = requests
    if not (makes_files(base) or base.verb == "zip"):
        return []
    if fragment.verb == base.verb and fragment.has_only("file", "part"):
        fragment = _as_a_name(line) or fragment
    is_named = fragment.verb == "amend" and fragment.all("new") and not base.all("new", "to")
    is_about_the_files = lexicon.has("originals", line) or (
        lexicon.has("corrects", line) and re.search(r"(?i)\bmove|\bcopy\b|이동|복사|옮", line)
    )
    is_placed = fragment.verb in TRANSFERS and fragment.all("to") and not is_about_the_files
    if not (fragment.verb in ("save", "rename") or is_named or is_placed):
        return []
    if fragment.verb == "save":
        fragment = _as_an_output(fragment)
    given = fragment.all("new", "to", "ext")
    if not given or not fragment.has_only("new", "to", "ext", "it"):
        return []
    return [*before, base.without(*(phrase.role for phrase in given)).plus(*given)]


def _as_a_name(line: str) -> Request | None:
    """A name such as 취합본 has the job's own word, and sounds like that job again."""
    found = _SAVE_AS.fullmatch(line)
    if not found or lexicon.kind_of(found[1].split()[-1]):
        return None
    return Request("save", (Phrase("new", found[1]),))


def _as_an_output(fragment: Request) -> Request:
    """`save` takes no file, so words that resemble one's name are of the new name."""
    for first, second in pairwise(phrase for phrase in fragment.phrases if phrase.role):
        between = gap(first, second)
        if (first.role, second.role) == ("file", "new") and between in ("", " "):
            text = f"{first.text}{between}{second.text}"
            whole = structs.replace(second, text=text, before=first.before)
            fragment = fragment.swapped(first, None).swapped(second, whole)
    roles = {"in": "to", "kind": "ext"} | (
        {} if fragment.all("new", "to", "in", "ext", "kind") else {"file": "new"}
    )
    return fragment.mapped(lambda phrase: phrase.as_role(roles.get(phrase.role, phrase.role)))
