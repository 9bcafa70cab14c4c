"""One loop for every model: call, simulate, tell it how that went, until the plan is whole."""

import re
from contextlib import closing

from sayso.commands.framework.step import Step
from sayso.contract.errors import Missing, SaysoError, UsageError
from sayso.contract.language import Text, tr
from sayso.contract.log import log
from sayso.contract.screen import one_line
from sayso.planning.reading import Choice, Question, Reading, Situation
from sayso.planning.remote.asked import speaks_of_discarding, unasked_step
from sayso.planning.remote.client import Client
from sayso.planning.remote.draft import Draft
from sayso.planning.remote.errors import REPHRASE, BadReply, ModelError, NoPlan, TooLong
from sayso.planning.remote.prompt import PROMPT_TOKENS, Prompt
from sayso.planning.remote.settings import Service
from sayso.planning.remote.tools import ASK_USER, LOAD_TOOLS, listed, step_of
from sayso.planning.remote.wires import Call, Json, Reply

MAX_ROUNDS = 12
MAX_STEPS = 40
_MAX_QUOTED = 300
_CALL_IN_TEXT = re.compile(r'^(```\w*\s*)?\[?\s*\{|"arguments"\s*:|<tool_call')

_NOT_TRIED = {"success": False, "note": "Not tried. Call it again after the failed one."}
_ALREADY_PLANNED = {"note": "Already in the plan, and not done again. Go on, or reply: done."}

_UNFINISHED = Text(
    "Steps may be missing from the model's plan. Go on with it as it stands?",
    "모델의 계획에 빠진 단계가 있을 수 있습니다. 아래 계획대로 할까요?",
)
_DISCARDS = Text(
    "The model's plan removes or overwrites files, which your request did not mention."
    " Look at it all the same?",
    "요청에는 없었는데, 모델의 계획에 파일을 지우거나 덮어쓰는 단계가 있습니다. 그래도 볼까요?",
)
_REPEATED = Text(
    "The model repeated a step. It is in the plan once.",
    "모델이 같은 단계를 되풀이해 계획에는 한 번만 넣었습니다.",
)


def read_remotely(request: str, situation: Situation, service: Service) -> Reading:
    client = Client(service)

    def converse(budget: int) -> Reading:
        with closing(Draft(request, situation)) as draft:
            prompt = Prompt(request, situation, budget)
            return _Conversation(service, client, prompt, draft).reading()

    try:
        try:
            return converse(PROMPT_TOKENS)
        except TooLong:
            return converse(PROMPT_TOKENS // 2)
    except ModelError as error:
        log("warn", f"{service} gave no plan: {error.rule_id}")
        # Its frames hold the service's own words.
        return Reading(service.provider, error=error.with_traceback(None))


class _Conversation:
    def __init__(self, service: Service, client: Client, prompt: Prompt, draft: Draft) -> None:
        self._provider = service.provider
        self._client = client
        self._prompt = prompt
        self._draft = draft
        # The call that has just gone back to the model, and why.
        self._mistake: tuple[Step | None, SaysoError] | None = None
        self._repeated_after = 0  # how many steps there were when the model repeated itself

    def reading(self) -> Reading:
        previous: list[tuple[str, Json | None]] = []
        for _ in range(MAX_ROUNDS):
            if self._prompt.is_full:
                break
            try:
                reply = self._next_reply()
            except BadReply:
                if not self._draft.steps or self._mistake:
                    raise
                break
            if not reply.calls:
                return self._ended_with(reply.text)
            made = [(call.name, call.arguments) for call in reply.calls]
            if made == previous and self._draft.steps and not self._mistake:
                if self._repeated_after == len(self._draft.steps):
                    return self._plan()
                self._repeated_after = len(self._draft.steps)
                self._answer(reply, [], _ALREADY_PLANNED)
                continue
            if len(self._draft.steps) + len(reply.calls) > MAX_STEPS:
                break
            if ending := self._take(reply):
                return ending
            previous = made
        return self._doubted(_UNFINISHED)

    def _next_reply(self) -> Reply:
        """A call written out as text is a failed call. Asking again often mends it."""
        for _ in range(2):
            reply = self._client.complete(self._prompt.messages, self._prompt.tools)
            if reply.calls or not _CALL_IN_TEXT.search(reply.text):
                return reply
        raise BadReply(str(REPHRASE))

    def _take(self, reply: Reply) -> Reading | None:
        """Simulate the calls in order, and add their results to the history."""
        for call in reply.calls:
            if call.name == ASK_USER:
                return self._question((call.arguments or {}).get("question"))
        results: list[Json] = []
        for call in reply.calls:
            was_corrected = self._mistake is not None
            results.append(self._result(call))
            if self._draft.is_doomed:
                return self._plan()
            if "error" in results[-1]:
                if was_corrected:
                    return self._failed()
                break
        self._answer(reply, results, _NOT_TRIED)
        return None

    def _answer(self, reply: Reply, results: list[Json], for_the_rest: Json) -> None:
        rest = [for_the_rest] * (len(reply.calls) - len(results))
        self._prompt.extend(self._client.wire.turn(reply, results + rest))

    def _result(self, call: Call) -> Json:
        if call.name == LOAD_TOOLS:
            return {"tools": self._prompt.offer(listed((call.arguments or {}).get("names")))}
        step = None
        try:
            step = step_of(call)
            result = self._draft.add(step)
        except (UsageError, Missing) as error:
            log("debug", f"the model's call is invalid: {error.rule_id}")
            self._mistake = step, error
            self._prompt.offer([call.name])
            return {"success": False, "error": f"{error.message} {error.suggestion}"[:_MAX_QUOTED]}
        self._mistake = None
        return result

    def _ended_with(self, text: str) -> Reading:
        """The model's own words are not shown: they may claim what never happened."""
        if self._mistake:
            return self._failed()
        if self._draft.steps:
            return self._plan()
        if text.endswith("?"):
            return self._question(text)
        raise NoPlan(str(REPHRASE)) if text else BadReply(str(REPHRASE))

    def _plan(self) -> Reading:
        draft = self._draft
        if draft.discards and not speaks_of_discarding(draft.request):
            return self._doubted(_DISCARDS)
        if step := unasked_step(draft.request, draft.steps, draft.situation):
            return self._doubted(_unasked(step))
        if 0 < self._repeated_after < len(self._draft.steps):  # it went on, so it may have meant it
            return self._doubted(_UNFINISHED)
        notes = [str(_REPEATED)] if self._repeated_after else []
        return Reading(self._provider, self._draft.steps, notes=notes)

    def _doubted(self, doubt: Text) -> Reading:
        """As a question, which `--yes` does not answer."""
        steps = self._draft.steps
        if not steps:
            raise BadReply(str(REPHRASE))
        choice = Choice(" && ".join(step.line for step in steps), steps)
        return Reading(self._provider, question=Question(str(doubt), [choice]))

    def _failed(self) -> Reading:
        assert self._mistake
        step, error = self._mistake
        if step and isinstance(error, Missing):  # the preview asks, with near matches
            self._draft.add_unsimulated(step)
            return self._plan()
        raise BadReply(f"{_quoted(error.message)} {REPHRASE}")

    def _question(self, text: object) -> Reading:
        if not isinstance(text, str) or not text.strip():
            raise BadReply(str(REPHRASE))
        asked = tr(f"The model asks: {_quoted(text)}", f"모델의 질문: {_quoted(text)}")
        return Reading(self._provider, question=Question(asked))


def _unasked(step: Step) -> Text:
    line = _quoted(step.line)
    return Text(
        f"The model's plan has a change that you may not have asked for: `{line}`."
        " Go on with it all the same?",
        f"모델의 계획에 요청하지 않은 것 같은 변경이 있습니다: `{line}`. 그래도 진행할까요?",
    )


def _quoted(text: str) -> str:
    """Short and on one line, so that a model's text cannot pass for sayso's own screen."""
    line = one_line(" ".join(text.split()))
    return line if len(line) <= _MAX_QUOTED else line[:_MAX_QUOTED] + "…"
