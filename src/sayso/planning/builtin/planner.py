"""A request becomes steps, a question or a refusal, with no network and no large model."""

import copy
import re

from sayso.contract.errors import Missing, Refused, SaysoError
from sayso.contract.language import Text, tr
from sayso.planning.builtin.arranging import arranged, reason_not_to_act
from sayso.planning.builtin.clause import Clause
from sayso.planning.builtin.index import Names, names_around
from sayso.planning.builtin.request_text import has_shell_syntax, tidy, whole_stretches
from sayso.planning.builtin.resolver import resolve
from sayso.planning.builtin.scene import Ambiguous, Unclear
from sayso.planning.builtin.tagger import tag
from sayso.planning.reading import Choice, Question, Reading, Situation

_MAX_CHOICES = 9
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
    request = tidy(request)
    if not re.search(r"\w", request):
        return _refusal("chat")
    if has_shell_syntax(request):
        error = Refused(
            tr("sayso does not run shell commands.", "sayso는 셸 명령을 실행하지 않습니다."),
            str(_EXAMPLES),
        )
        return Reading("builtin", error=error, final=True)
    names = names_around(situation.bounds, situation.cwd)
    try:
        clauses = tag(request, whole_stretches(request, names))
        if reason := reason_not_to_act(clauses):
            return _refusal(reason)
        return _reading(arranged(clauses), situation, names, {})
    except Unclear as unclear:
        return Reading("builtin", question=Question(str(unclear)))
    except Missing as error:
        return Reading("builtin", question=Question(f"{error.message} {error.suggestion}"))
    except SaysoError as error:
        return Reading("builtin", error=error, final=isinstance(error, Refused))


def _refusal(reason: str) -> Reading:
    error = Refused(str(_REPLIES[reason]), str(_EXAMPLES), rule_id=f"request.{reason}")
    return Reading("builtin", error=error, final=reason in ("dont", "whatif"))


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
