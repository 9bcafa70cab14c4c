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
from sayso.frontends.terminal.keys import FUNCTION_KEYS
from sayso.planning.reading import Question
from sayso.session import Plan

_CHANGES_SHOWN = 5
_FINDINGS_SHOWN = 3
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


def plan_box(plan: Plan, proposer: str, *, detailed: bool) -> Panel:
    return _framed(_plan_text(plan, proposer, detailed), "blue")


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


def _plan_text(plan: Plan, proposer: str, detailed: bool) -> Group:
    heading = tr(f"{proposer} proposes these commands:", f"{proposer}가 다음 명령어를 제안합니다:")
    # In a grid, a long line goes on under its own start.
    steps = Table.grid(Column(style="bold cyan", no_wrap=True), Column(overflow="fold"))
    for number, step in enumerate(plan.steps, 1):
        text = Text().append(one_line(step.line), "bold cyan")
        text.append(f"\n→ {one_line(step.explanation)}")
        if number <= len(plan.outcomes):
            _add_effect(text, plan.outcomes[number - 1], plan, detailed)
        else:
            text.append(f"\n{NOT_RUN}", "dim")
        steps.add_row(Text(f"{number}. "), text)
    keys = tr(
        "[Enter] run  [Esc] cancel  [Space] every file",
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
    changes = outcome.staged if detailed else outcome.staged[:_CHANGES_SHOWN]
    for item in changes:
        add(change_line(item, plan.bounds), _COLOURS.get(item.change.kind, "green"))
    findings = outcome.result.findings
    if outcome.staged and detailed and not outcome.result.reverts:
        add(outcome.result.text, "")
    for finding in findings if detailed else findings[:_FINDINGS_SHOWN]:
        add(finding_text(finding), "yellow")
    hidden = len(outcome.staged) - len(changes) + max(len(findings) - _FINDINGS_SHOWN, 0)
    if hidden and not detailed:
        add(tr(f"… {hidden:,} more", f"… 외 {hidden:,}개"), "dim")
