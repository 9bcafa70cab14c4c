"""The plan box and the question: how a person at a terminal gives their say-so."""

from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from sayso.commands.framework.change_text import change_line, effect_lines
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.contract.language import tr
from sayso.contract.render import NOT_RUN, WILL_FAIL, finding_text
from sayso.contract.screen import one_line, printable
from sayso.frontends.screen import progress_on_stderr
from sayso.frontends.terminal.keys import ENTER, SPACE, key_after
from sayso.session import Plan, Session

_CHANGES_SHOWN = 5
_FINDINGS_SHOWN = 3
_CHOICE_KEYS = "123456789"
_COLOURS = {"trash": "red", "move": "yellow"}


def settle(session: Session, plan: Plan) -> Plan:
    """Ask what `plan` needs asked, on stderr, and run it if the person says so."""
    console = Console(stderr=True, highlight=False)
    plan = answered(session, plan, console)
    if plan.outcome == "planned" and plan.needs_consent and not consents(plan, console):
        return session.cancel(plan)
    with progress_on_stderr():
        return session.accept(plan)


def answered(session: Session, plan: Plan, console: Console) -> Plan:
    """`plan` once every question that has choices is answered."""
    while plan.question and plan.question.choices:
        keys = _CHOICE_KEYS[: len(plan.question.choices)]
        text = Text(printable(plan.question.text), "bold").append("\n")
        for key, choice in zip(keys, plan.question.choices, strict=False):
            text.append(f"\n[{key}] ", "cyan").append(one_line(choice.label), "not bold")
        text.append(tr("\n\n[number] choose  [Esc] cancel", "\n\n[번호] 선택  [Esc] 취소"), "dim")
        key = key_after(lambda: console.print(_framed(text, "yellow")), keys)  # noqa: B023
        if key not in keys:
            return session.cancel(plan)
        with progress_on_stderr():
            plan = session.choose(plan, int(key))
    return plan


def consents(plan: Plan, console: Console, proposer: str = "sayso") -> bool:
    detailed = False

    def show() -> None:
        console.print(_framed(_plan_text(plan, proposer, detailed), "blue"))

    while (key := key_after(show, [ENTER, SPACE])) == SPACE:
        detailed = not detailed
    return key == ENTER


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
