"""Notes each plan that runs, so that `routine save` can keep it afterwards."""

from typing import TYPE_CHECKING

from sayso.contract.language import Text
from sayso.session.conversation import Conversation, Topic
from sayso.session.plan import Plan
from sayso.session.routines.job_kinds import LOOKS, NO_JOBS
from sayso.session.routines.outputs import own_named_output
from sayso.workspace import journal

if TYPE_CHECKING:
    from sayso.commands.common.recent_plans import RecentPlan

# A program checks its work with these. It starts no later for them, and "the last plan" stays.
_CHECKS = LOOKS | {"find", "grep", "du", "wc"}
_BROKE_OFF = Text("it did not run to its end", "끝까지 실행되지 않은 작업입니다")


def record_before(plan: Plan, talk: Conversation | None) -> "RecentPlan | None":
    """`talk` is the conversation that led to `plan`, if one did."""
    names = {step.name for step in plan.steps}
    if names & NO_JOBS or (talk is None and names <= _CHECKS):
        return None
    from sayso.session.routines.recording import recorded

    talk = talk or Conversation(cwd=plan.cwd, topic=Topic())
    return recorded(plan.steps, talk.topic, talk, plan.bounds, plan.cwd)


def record_after(plan: Plan, record: "RecentPlan | None", talk: Conversation | None) -> str:
    """Returns the id that the plan is remembered by, if it is."""
    has_changed = any(outcome.staged for outcome in plan.outcomes if outcome.ran or outcome.error)
    if record is None or not (plan.outcome == "ran" or (plan.outcome != "refused" and has_changed)):
        return ""
    from sayso.commands.common.recent_plans import remember

    if plan.outcome != "ran":
        record.text, record.obstacle = "", _BROKE_OFF
    elif talk and talk.topic.origin.routine_path:
        from sayso.commands.catalog.routine.due import note_handled

        note_handled(talk.topic.origin.routine_path)
    elif record.text and (made := own_named_output(plan.outcomes)):
        record.text += f"makes: {plan.bounds.show(made)}\n"
    if has_changed and (entry := next(journal.entries("reverts IS NULL"), None)):
        record.entry = entry.id
    remember(plan.bounds.root or plan.cwd, record)
    return record.id
