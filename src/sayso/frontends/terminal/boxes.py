"""The boxes that wait for a person: a plan and a question, and the offers under anything."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from sayso.commands.framework.change_text import change_line, effect_lines
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.contract.language import tr
from sayso.contract.render import NOT_RUN, WILL_FAIL, finding_text
from sayso.contract.screen import one_line, printable
from sayso.frontends.plan_wording import gravest_first, with_place_in_words
from sayso.frontends.terminal.keys import FUNCTION_KEYS
from sayso.planning.reading import Question
from sayso.session import Plan

_CHANGES_SHOWN = 5
_NOTES_SHOWN = 3
_COLOURS = {"trash": "red", "move": "yellow"}


def question_box(question: Question) -> Panel:
    text = Text(printable(question.text), "bold")
    if question.choices:
        text.append("\n")
    for number, choice in enumerate(question.choices, 1):
        text.append(f"\n[{number}] ", "cyan").append(one_line(choice.label), "not bold")
    if len(question.choices) == 1:
        keys = tr("[Enter] choose it  [Esc] cancel", "[Enter] 선택  [Esc] 취소")
    elif question.choices:
        keys = tr("[number, Enter] choose  [Esc] cancel", "[번호, Enter] 선택  [Esc] 취소")
    else:
        keys = tr("Say how to go on.  [Esc] cancel", "이어서 말씀해 주세요.  [Esc] 취소")
    return _framed(text.append(f"\n\n{keys}", "dim not bold"), "yellow")


def plan_box(plan: Plan, *, as_shell: bool, detailed: bool) -> Panel:
    """The sentence leads each step; `as_shell`, in `clova` mode, the command does."""
    return _framed(_plan_text(plan, as_shell, detailed), "blue")


def offer_lines(plan: Plan) -> Text:
    text = Text()
    for number, offer in enumerate(plan.offers, 1):
        text.append(f"  [{number}] ", "cyan").append(f"{one_line(offer.label)}\n")
    last = min(len(plan.offers), FUNCTION_KEYS)
    if last == 1:
        return text.append(tr("  [Tab] takes it", "  [Tab] 선택"), "dim")
    keys = tr(
        f"  [Tab] the first  [F1-F{last}] or [number, Enter] any",
        f"  [Tab] 1번  [F1-F{last}] 또는 [번호, Enter] 선택",
    )
    return text.append(keys, "dim")


def _framed(text: RenderableType, colour: str) -> Panel:
    return Panel(text, box.SQUARE, border_style=colour, expand=False)


def _plan_text(plan: Plan, as_shell: bool, detailed: bool) -> Group:
    proposer = "CLOVA" if plan.planner == "clova" else "sayso"
    heading = tr(f"{proposer} proposes these commands:", f"{proposer}가 다음 명령어를 제안합니다:")
    # In a grid, a long line goes on under its own start.
    steps = Table.grid(Column(style="bold cyan", no_wrap=True), Column(overflow="fold"))
    for number, step in enumerate(plan.steps, 1):
        line, sentence = one_line(step.line), one_line(step.explanation)
        if as_shell:
            text = Text().append(line, "bold cyan").append(f"\n→ {sentence}")
        else:
            text = Text().append(sentence, "bold").append(f"\n{line}", "cyan")
        if number <= len(plan.outcomes):
            _add_effect(text, plan.outcomes[number - 1], plan, detailed)
        else:
            text.append(f"\n{NOT_RUN}", "dim")
        steps.add_row(Text(f"{number}. "), text)
    keys = tr(
        "[Enter] run  [Esc] cancel  [Space] list and untick",
        "[Enter] 실행  [Esc] 취소  [Space] 상세보기",
    )
    return Group(Text(heading + "\n", "bold"), steps, Text(f"\n{keys}", "dim"))


def _add_effect(text: Text, outcome: StepOutcome, plan: Plan, detailed: bool) -> None:
    def add(lines: str, style: str) -> None:
        text.append("".join(f"\n{line}" for line in printable(lines).splitlines()), style)

    if outcome.error:
        add(f"{WILL_FAIL}{outcome.error.message}", "bold red")
    if outcome.result.effect:
        add(outcome.result.effect.warning, "bold yellow")
    if outcome.result.reverts:
        add(outcome.result.text, "")
    add("\n".join(effect_lines(outcome.staged)), "bold")
    findings = gravest_first(outcome.result.findings)
    notes = sum(finding.severity == "info" for finding in findings)
    folded = 0 if detailed else max(notes - _NOTES_SHOWN, 0)
    for finding in findings[: len(findings) - folded]:
        style = "dim" if finding.severity == "info" else "yellow"
        add(finding_text(with_place_in_words(finding)), style)
    changes = outcome.staged if detailed else outcome.staged[:_CHANGES_SHOWN]
    for item in changes:
        add(change_line(item, plan.bounds), _COLOURS.get(item.change.kind, "green"))
    if outcome.staged and detailed and not outcome.result.reverts:
        add(outcome.result.text, "")
    if hidden := len(outcome.staged) - len(changes) + folded:
        add(tr(f"… {hidden:,} more", f"… 외 {hidden:,}개"), "dim")
