"""A line becomes steps, a question or a reply, with no network and no large model.

line -> readings -> clauses -> selecting, grounding -> binder -> review
"""

import re
from collections.abc import Sequence
from itertools import islice

from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import NotYet, Unclear, speeches
from sayso.contract.errors import Missing, Refused, SaysoError
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon, replies
from sayso.planning.builtin.binder import Bound, bind
from sayso.planning.builtin.clauses import arranged, changes, reason_not_to_act
from sayso.planning.builtin.grounding import Scope
from sayso.planning.builtin.index import Names, names_around, squashed
from sayso.planning.builtin.readings import has_shell_syntax, readings, tidy
from sayso.planning.builtin.roll_call import as_a_roll_call
from sayso.planning.builtin.scorer import Fit
from sayso.planning.reading import Question, Reading, Situation
from sayso.workspace.changes import Trash
from sayso.workspace.learned import learned_words
from sayso.workspace.paths import Paths
from sayso.workspace.view import View

_MOST_READINGS = 7
_SURE_OF_A_YES = 0.75


def read_builtin(line: str, situation: Situation) -> Reading:
    """The first reading that leaves nothing open. If none does, what the likeliest has to ask."""
    line = tidy(line)
    if has_shell_syntax(line):
        error = Refused(
            tr("sayso does not run shell commands.", "sayso는 셸 명령을 실행하지 않습니다.")
        )
        return Reading("builtin", error=error, final=True)
    small_talk = lexicon.whole("reply", line.strip(" .!?~^")) if re.search(r"\w", line) else "chat"
    if small_talk in ("chat", "thanks", "greeting"):
        return replies.reply(small_talk, line, situation)
    names = names_around(situation.bounds, situation.cwd)
    first = None
    for requests in islice(readings(line, names), _MOST_READINGS):
        reason = reason_not_to_act(requests)
        jobs = requests if reason else arranged(requests)
        meanings = situation.follow(line, jobs, names) if situation.follow else []
        if reason and not meanings:
            reply = replies.reply(reason, line, situation, names)
            reply.agrees = _is_consent(requests, line)
            return first or reply
        shown = [path for way in meanings for request in way for path in request.within]
        for meaning in meanings or [[_standing_alone(job) for job in jobs]]:
            reading = plan_requests(meaning, situation, line, names, shown)
            reading.is_amended = bool(meanings) and meaning != jobs
            if reading.is_amended and _only_repeats(reading, jobs, situation):
                reading = replies.not_followed(line)
            if reading.steps:
                return reading
            first = (
                reading if not first or (reading.final and not first.final and meanings) else first
            )
        if first and (first.final or first.error):
            break
    assert first
    return first


def _only_repeats(reading: Reading, said: list[Request], situation: Situation) -> bool:
    """Whether words that were to narrow a result would only show it again."""
    narrows = any(one.says(lexicon.cue("only")) or one.all("except", "if", "where") for one in said)
    lines = [step.line for step in reading.steps]
    return narrows and bool(lines) and lines == situation.recent[-1:]


def _is_consent(requests: list[Request], line: str) -> bool:
    """The tagger must be sure of a yes, and the line have a word for it and none against."""
    is_sure = all(one.verb == "yes" and one.sureness > _SURE_OF_A_YES for one in requests)
    return is_sure and lexicon.has("agrees", line) and not lexicon.has("hesitates", line)


def _standing_alone(request: Request) -> Request:
    """With nothing to amend, a place is where to go, and any other words are a search."""
    if request.verb != "amend" or request.has_only() or request.all("it", "new", "wrong"):
        return request
    return request.as_verb("cd" if request.has_only("to") else "find")


def plan_requests(
    requests: list[Request],
    situation: Situation,
    line: str = "",
    names: Names | None = None,
    corrected: Sequence[str] = (),
) -> Reading:
    """Works the requests out for today's files. Each sees what those before it would do."""
    names = names or names_around(situation.bounds, situation.cwd)
    bound: list[Bound] = []
    with view_for(situation.bounds, "planner") as view:
        rehearse(situation.earlier, view, situation.cwd, "planner")
        scope = _scope(view, situation, names)
        scope.made = [i.destination for i in view.staged if not isinstance(i.change, Trash)]
        scope.corrected = list(corrected)
        try:
            requests = as_a_roll_call(requests, scope)
            for request in requests:
                if request.verb not in speeches():
                    raise Unclear(
                        tr("What should be done with that?", "그것으로 무엇을 할까요?"), "verb"
                    )
                if bound:
                    _go_past(bound[-1], scope)
                scope.care = _care(requests[len(bound) :])
                bound.append(bind(request, scope, is_last=len(bound) == len(requests) - 1))
        except Unclear as unclear:
            return replies.question_for(unclear, requests, len(bound), scope)
        except NotYet as job:
            return replies.not_yet(str(job), line, situation, names)
        except Missing as error:
            return Reading("builtin", question=Question(f"{error.message} {error.suggestion}"))
        except SaysoError as error:
            return Reading("builtin", error=error, final=isinstance(error, Refused))
        if any(one.doubts for one in bound):
            return replies.question_about(bound, requests)
        last = bound[-1].chosen
        return Reading(
            "builtin",
            [step for one in bound for step in one.steps],
            requests=requests,
            chosen=last.paths() if last and last.picker.speech.takes != "place" else [],
            answered=(last.picker.places or last.paths()) if last else [],
            notes=list(dict.fromkeys(scope.notes)),
        )


def _care(requests: list[Request]) -> Fit:
    """For the first request. A search is held to the standard of what is done with its results."""
    acting = [speeches()[one.verb] for one in requests if changes(one)]
    acting = acting[:1] if changes(requests[0]) else acting
    return (
        Fit.TRANSLATED if any(one.removes for one in acting) else Fit.TYPO if acting else Fit.GUESS
    )


def _scope(view: View, situation: Situation, names: Names) -> Scope:
    return Scope(
        Paths(view, situation.cwd),
        names,
        {squashed(word): path for word, path in learned_words(situation.bounds).items()},
        [path for path in situation.last_paths if view.entry(path)],
        [path for path in situation.last_sources if view.entry(path)],
        situation.focus if situation.focus and view.is_folder(situation.focus) else "",
        situation.recent[-1] if situation.recent else "",
    )


def _go_past(bound: Bound, scope: Scope) -> None:
    """Rehearses a request. If it fails the rest is still planned, as an answer may mend it."""
    view, chosen = scope.paths.view, bound.chosen
    scope.sources = chosen.paths() if chosen and chosen.picker.speech.takes != "place" else []
    outcomes = rehearse(bound.steps, view, scope.cwd, "planner")
    made = [
        item.destination
        for o in outcomes
        for item in o.staged
        if not isinstance(item.change, Trash)
    ]
    scope.made += made
    scope.results = [path for outcome in outcomes for path in outcome.result.subjects] or made
    scope.results = scope.sources if outcomes[-1].error else scope.results
    scope.last_line = bound.steps[-1].line
    scope.paths = Paths(view, outcomes[-1].result.cwd or scope.cwd)
    scope.focus = chosen.picker.places[0] if chosen and len(chosen.picker.places) == 1 else ""
