"""Keeps a `Conversation` up to date with each plan that is shown or run."""

import os

from sayso.commands.framework.change_text import change_line
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.step import make_step
from sayso.commands.selection.wording import listed
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.planning.builtin.index import squashed
from sayso.planning.reading import Choice, Reading
from sayso.session.conversation import Conversation, KeptChoice, Origin, Status, Topic
from sayso.session.offers import next_page
from sayso.session.plan import Plan
from sayso.workspace.changes import Copy, Move, Trash
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import is_within, split_extension, split_path

_RECENT_COMMANDS = 3
_LOOK_INSIDE = ("ls", "tree", "du", "find", "grep", "organize", "duplicates", "flatten")


def note_shown(talk: Conversation, plan: Plan, reading: Reading | None = None) -> None:
    """`plan` is the topic now: it waits, asks, or was refused."""
    status: Status = "asked" if plan.question else "waiting" if plan.id else "cancelled"
    choices = plan.question.choices if plan.question else plan.offers
    topic = Topic(
        status=status,
        planner=plan.planner,
        requests=(reading and reading.requests) or _requests_of(plan),
        lines=[step.line for step in plan.steps],
        plan_id=plan.id,
        chosen=reading.chosen if reading and reading.requests else sources_of(plan.outcomes[-1:]),
        changes=[change_line(item, plan.bounds) for o in plan.outcomes for item in o.staged],
        choices=[KeptChoice.of(choice) for choice in choices],
    )
    if asked := plan.question:
        topic.question, topic.about = asked.text, asked.about
        topic.role, topic.phrase = asked.role, asked.phrase
    if reading and reading.is_amended and talk.topic.changes and topic.changes:
        plan.notices += _what_changed(talk.topic, topic, plan)
    if plan.id and plan.needs_consent:
        talk.focus = _focus(plan, talk.focus)
    talk.topic = topic


def note_said(talk: Conversation, line: str, reading: Reading) -> None:
    """An answer or an amendment goes on from the lines before it."""
    talk.said = f"{talk.said} → {line}" if reading.is_amended and talk.said else line


def note_run(talk: Conversation, plan: Plan, plan_id: str) -> None:
    ran = [outcome for outcome in plan.outcomes if outcome.ran]
    is_the_topic = plan_id and plan_id == talk.topic.plan_id
    if ran and is_the_topic and talk.lesson:
        plan.offers.append(_offer_to_learn(*talk.lesson, plan))
    # What was written into a file is not kept.
    requests = talk.topic.requests if is_the_topic else _requests_of(plan)
    requests = [r for r in requests if r.verb not in ("write", "append", "overwrite")]
    origin = talk.topic.origin if is_the_topic else Origin()
    requests = [] if origin.schedule else requests  # they were kept, and did not run
    talk.lesson, talk.more, talk.said = None, next_page(plan), ""
    talk.topic = Topic(
        status="ran" if ran else "cancelled",
        planner=plan.planner,
        requests=requests,
        chosen=results_of(ran[-1]) if ran else [],
        choices=[KeptChoice.of(offer) for offer in plan.offers],
        origin=origin if requests else Origin(),
    )
    if not ran:
        return
    talk.focus = _focus(plan, talk.focus)
    talk.cwd = plan.cwd if any(outcome.result.cwd for outcome in ran) else talk.cwd
    lines = (done.step.outline if done.step.name == "write" else done.step.line for done in ran)
    talk.recent = [*talk.recent, *lines][-_RECENT_COMMANDS:]
    talk.results, talk.sources = results_of(ran[-1]), sources_of(ran[-1:])


def note_answer(talk: Conversation, meant: list[str]) -> None:
    """An answer may show what one of the user's words means."""
    phrase = talk.topic.phrase
    if phrase and len(meant) == 1:
        word, name = squashed(phrase.plain), squashed(split_path(meant[0])[1])
        is_a_nickname = word not in name and not split_extension(phrase.plain)[1]
        talk.lesson = (phrase.plain, meant[0]) if is_a_nickname else None


def _offer_to_learn(word: str, path: str, plan: Plan) -> Choice:
    shown = plan.bounds.show(path)
    label = tr(f'Remember that "{word}" means {shown}', f'기억하기: "{word}" → {shown}')
    return Choice(label, [make_step("words learn", word=word, path=shown)])


def results_of(outcome: StepOutcome) -> list[str]:
    made = [item.destination for item in outcome.staged if not isinstance(item.change, Trash)]
    return outcome.result.subjects or made


def sources_of(outcomes: list[StepOutcome]) -> list[str]:
    staged = (item.change for outcome in outcomes for item in outcome.staged)
    return [change.path for change in staged if isinstance(change, Move | Copy | Trash)]


def _requests_of(plan: Plan) -> list[Request]:
    """A typed or a model's plain move, copy or removal, so that words can amend it too."""
    if len(plan.outcomes) != 1 or plan.steps[0].name not in ("mv", "cp", "rm"):
        return []
    [outcome], verb = plan.outcomes, plan.steps[0].name
    moved = [item.change for item in outcome.staged if isinstance(item.change, Move | Copy)]
    if not outcome.staged or any(split_path(c.path)[1] != split_path(c.to)[1] for c in moved):
        return []
    files = [change.path for change in moved] or sources_of([outcome])
    phrases = [Phrase("", verb), Phrase("it", "", paths=tuple(files))]
    phrases += [Phrase("to", "", paths=(split_path(change.to)[0],)) for change in moved[:1]]
    return [Request(verb, tuple(phrases))]


def _focus(plan: Plan, before: str) -> str:
    """The one folder that the last step looked in. One that stays within the focus keeps it."""
    step, outcome = plan.steps[len(plan.outcomes) - 1], plan.outcomes[-1]
    values = step.values
    named = values.get("paths") or [values.get("path", ".")]
    if step.name == "cd":
        return ""
    if len(named) == 1 and (
        step.name in _LOOK_INSIDE or bool(getattr(step.arguments, "filters", None))
    ):
        start = (plan.bounds.root or "") if named[0].startswith("/") else plan.cwd + os.sep
        folder = os.path.normpath(start + named[0])
        if os.path.isdir(folder):
            return "" if folder in (plan.cwd, plan.bounds.root) else folder
    touched = sources_of([outcome]) or outcome.result.subjects
    return before if before and touched and all(is_within(p, before) for p in touched) else ""


def _what_changed(earlier: Topic, topic: Topic, plan: Plan) -> list[Finding]:
    """Where the same file is written, it is what goes into it that may have changed."""
    before, now = earlier.changes, topic.changes
    if set(before) == set(now):
        before, now = (
            [
                f"  {plan.bounds.label(path, plan.cwd)}"
                for path in one.chosen
                if not is_owner_file(split_path(path)[1])
            ]
            for one in (earlier, topic)
        )
    old, new = set(before), set(now)
    gone, added = [c for c in before if c not in new], [c for c in now if c not in old]
    if not (gone or added) and earlier.lines != topic.lines and not sources_of(plan.outcomes):
        return []  # an option changed what is written
    parts = [
        f"{label} ({len(changes):,}): {listed([change[2:] for change in changes])}"
        for label, changes in ((tr("No longer", "빠짐"), gone), (tr("New", "새로 들어감"), added))
        if changes
    ]
    return [
        Finding(
            "plan.amended",
            "info",
            "; ".join(parts) or tr("The plan is the same.", "계획은 그대로입니다."),
        )
    ]
