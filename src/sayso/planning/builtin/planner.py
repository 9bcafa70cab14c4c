"""A request becomes steps, a question or a refusal, with no network and no large model."""

import copy
import re
from itertools import pairwise

from sayso.contract.errors import Missing, Refused, SaysoError
from sayso.contract.language import Text, has_hangul, tr
from sayso.planning.builtin.clause import Clause
from sayso.planning.builtin.doubts import wonders
from sayso.planning.builtin.index import Names, names_around
from sayso.planning.builtin.labels import CHANGING, NO_ACTION
from sayso.planning.builtin.resolver import resolve
from sayso.planning.builtin.scene import Ambiguous, Unclear
from sayso.planning.builtin.tagger import tag
from sayso.planning.reading import Choice, Question, Reading, Situation
from sayso.workspace.names import folded, nfc

_MAX_CHOICES = 9
_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|‘([^’]+)’|(?<![A-Za-z])\'([^\']+)\'(?![A-Za-z])')
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,6}(?![A-Za-z0-9]|\.[A-Za-z0-9])")
_PATTERN_OR_PATH = re.compile(r"(?<![^\s(])[\w.~*?/\[\]-]*[\w*/\]~](?![^\s,.)])", re.ASCII)
_SHELL_SYNTAX = re.compile(
    r"`|\$\(|\|\s*(?:sh|bash|xargs|rm|sudo)\b|;\s*(?:rm|sudo|curl|wget|chmod) "
)
_NO_VERB = r"(?:\W|[은는을를에의로으]|파일|폴더|들|다|and|the|to|into|in|files?|folder)*"
_RETRACTS = re.compile(r"아니|됐|취소|그냥 ?[둬두놔]|never ?mind|forget|actually|wait|cancel|no,")

_KEEPS = (
    r"^\W*(?:and |but )?(?:keep|leave) (?:□|the orig)"
    r"|(?:□|원본) ?[은는] (?:그대로 |그 자리에 )?(?:놔|[두둬])"
)

_EXAMPLES = Text(
    'For example: "move the PDFs to Archive". `help` lists what sayso can do.',
    '예: "PDF를 보관 폴더로 옮겨줘". 할 수 있는 일은 `help`로 볼 수 있습니다.',
)
_REPLIES = {
    "dont": Text("All right: nothing was changed.", "알겠습니다. 아무것도 바꾸지 않았습니다."),
    "whatif": Text(
        "Nothing was changed. Ask for it, and you will see its effect on each file before anything"
        " happens. What is removed goes to a trash, and `undo` takes any plan back.",
        "아무것도 바꾸지 않았습니다. 요청하시면 실행 전에 파일마다 어떻게 되는지 보여 드립니다."
        " 지운 것은 휴지통으로 가고, 어떤 작업이든 `undo`로 되돌릴 수 있습니다.",
    ),
    "other": Text("sayso has no command for that.", "sayso가 할 수 없는 작업입니다."),
    "chat": Text(
        "That does not sound like a request about files.",
        "파일에 관한 요청으로 이해하지 못했습니다.",
    ),
}


def read_builtin(request: str, situation: Situation) -> Reading:
    request = re.sub(r"`([^`']+)'", r"'\1'", _single_spaced(nfc(request)))
    if not re.search(r"\w", request):
        return _refusal("chat")
    if _SHELL_SYNTAX.search(_QUOTED.sub("", request)):
        error = Refused(
            tr("sayso does not run shell commands.", "sayso는 셸 명령을 실행하지 않습니다."),
            str(_EXAMPLES),
        )
        return Reading("builtin", error=error, final=True)
    names = names_around(situation.bounds, situation.cwd)
    try:
        clauses = tag(request, _whole_stretches(request, names))
        for clause in clauses[1:]:
            if clause.says(_KEEPS) and clause.has_only("it", "file", "kind"):
                clause.become("dont")
        if reason := _reason_not_to_act(clauses):
            return _refusal(reason)
        return _reading(_tidied(clauses), situation, names, {})
    except Unclear as unclear:
        return Reading("builtin", question=Question(str(unclear)))
    except Missing as error:
        return Reading("builtin", question=Question(f"{error.message} {error.suggestion}"))
    except SaysoError as error:
        return Reading("builtin", error=error, final=isinstance(error, Refused))


def _single_spaced(request: str) -> str:
    return re.sub(r"""("[^"]*"|'[^']*')|[ \t]+""", lambda found: found[1] or " ", request)


def _refusal(reason: str) -> Reading:
    error = Refused(str(_REPLIES[reason]), str(_EXAMPLES), rule_id=f"request.{reason}")
    return Reading("builtin", error=error, final=reason in ("dont", "whatif"))


def _whole_stretches(request: str, names: Names) -> list[tuple[int, int]]:
    """Quotations, patterns, paths, and the names of files that exist."""
    stretches = [found.span(found.lastindex or 0) for found in _QUOTED.finditer(request)]
    stretches += [
        found.span()
        for found in _PATTERN_OR_PATH.finditer(request)
        if re.search(r"\*|^[.~]*/\w", found[0]) and not _overlaps(found.span(), stretches)
    ]
    starts = [found.end() for found in re.finditer(r"^|[\s,:(]", request)]
    for ending in _EXTENSION.finditer(request):
        end = ending.end()
        start = next((at for at in starts if at < end and names.has(folded(request[at:end]))), None)
        if start is not None and not _overlaps((start, end), stretches):
            stretches.append((start, end))
    return stretches


def _overlaps(one: tuple[int, int], others: list[tuple[int, int]]) -> bool:
    return any(start < one[1] and one[0] < end for start, end in others)


def _reason_not_to_act(clauses: list[Clause]) -> str | None:
    intents = [clause.intent for clause in clauses]
    if "whatif" in intents or any(map(wonders, clauses)):
        return "whatif" if "dont" not in intents else "dont"
    if "other" in intents or NO_ACTION.issuperset(intents):
        return "other" if "other" in intents else intents[0]
    last = clauses[-1]
    if last.intent in NO_ACTION and not last.all("file", "kind") and CHANGING & set(intents):
        may_stop_removal = "rm" in intents and not last.says(_KEEPS)
        return "dont" if may_stop_removal or _RETRACTS.search(last.text.lower()) else None
    return None


def _tidied(clauses: list[Clause]) -> list[Clause]:
    """Without small talk, and with a step that was cut in two made whole again."""
    kept: list[Clause] = []
    for clause in (clause for clause in clauses if clause.intent != "chat"):
        last = kept[-1] if kept else None
        if (
            last
            and (last.intent, clause.intent) == ("find", "grep")
            and last.has_only("in", "deep")
        ):
            last.become("grep")
        if last and last.intent == clause.intent and _is_half(last, clause):
            last.spans += clause.spans
            last.shares = max(last.shares, clause.shares, key=lambda shares: shares[clause.intent])
        elif not (last and last.intent == "exec" and re.search("결과|result|output", clause.text)):
            kept.append(clause)
    _share_verbs(kept)
    return kept


def _share_verbs(clauses: list[Clause]) -> None:
    """ "Copy a to X and b to Y" says its verb once: first in English, last in Korean."""
    for first, second in pairwise(clauses):
        if {first.intent, second.intent} == {"mv", "cp"}:
            bare, said = (first, second) if has_hangul(second.filler) else (second, first)
            if re.fullmatch(_NO_VERB, bare.filler):
                bare.become(said.intent)


def _is_half(first: Clause, second: Clause) -> bool:
    lacks_destination = first.intent in ("mv", "cp") and not first.all("to", "new")
    is_empty = first.has_only() or second.has_only()
    is_empty = is_empty or (first.intent == "grep" and not first.all("has"))
    return lacks_destination or (is_empty and first.intent not in ("undo", "redo", "cd"))


def _reading(
    clauses: list[Clause], situation: Situation, names: Names, pins: dict[int, list[str]]
) -> Reading:
    try:
        # Resolving may read a span in another role, so each attempt gets its own copy.
        steps, doubts = resolve(copy.deepcopy(clauses), situation, names, pins)
    except Ambiguous as doubt:
        choices = [
            choice
            for label, paths in doubt.options.items()
            for choice in _choices(
                label, clauses, situation, names, pins | {doubt.span.start: paths}
            )
        ]
        question = Question(str(doubt), choices[:_MAX_CHOICES])
        # Which of two files is meant, only the user knows: no model should guess.
        return Reading("builtin", question=question, final=bool(choices))
    if not doubts:
        return Reading("builtin", steps)
    words = ", ".join(
        f'"{doubt}"' for doubt in doubts if not any(doubt in d != doubt for d in doubts)
    )
    text = tr(
        f"I could not place {words}. Go on with this plan as it stands, or say it another way?",
        f"확실히 이해하지 못한 말이 있습니다: {words}."
        " 아래 계획대로 할까요, 아니면 다시 말씀해 주시겠어요?",
    )
    line = "; ".join(step.explanation for step in steps)
    return Reading("builtin", question=Question(text, [Choice(line, steps)]))


def _choices(
    label: str,
    clauses: list[Clause],
    situation: Situation,
    names: Names,
    pins: dict[int, list[str]],
) -> list[Choice]:
    if len(pins) > 2:
        return []
    try:
        reading = _reading(clauses, situation, names, pins)
    except (Unclear, SaysoError):
        return []
    if reading.question:
        return [
            Choice(f"{label}: {choice.label}", choice.steps) for choice in reading.question.choices
        ]
    return [Choice(label, reading.steps)]
