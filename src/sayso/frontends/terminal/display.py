"""What the terminal says of a plan that has ended, and any other line of its own."""

from rich.console import Console
from rich.text import Text

from sayso.contract.language import counted, tr
from sayso.contract.render import NOTHING_CHANGED, finding_text, unlisted_text, unsaid
from sayso.contract.report import Finding
from sayso.contract.screen import one_line, printable
from sayso.frontends.places import Places
from sayso.frontends.terminal.blocks import show_blocks
from sayso.session import Plan
from sayso.session.resuming import stop_text

_STYLES = {"error": "red", "warning": "yellow", "info": "dim"}


class Display:
    def __init__(self, *, on_stderr: bool = False) -> None:
        self.console = Console(stderr=on_stderr, highlight=False)

    def say(self, text: str, style: str = "", *, prose: bool = False) -> None:
        """`prose` breaks between words. Other lines stay whole, to be copied."""
        if text.strip():
            self.console.print(Text(printable(text), style), soft_wrap=not prose)

    def findings(self, findings: list[Finding]) -> None:
        for finding in findings:
            if finding.rule_id == "plan.amended":
                self.say(finding.message, "bold", prose=True)
            else:
                self.say(finding_text(finding), _STYLES[finding.severity])

    def not_run(self, plan: Plan) -> None:
        """A reply, a refusal or a cancellation."""
        if plan.outcome == "cancelled" or not plan.error:
            return self.say(str(NOTHING_CHANGED), "yellow")
        for step in plan.steps:
            self.say(one_line(step.line), "cyan")
        if plan.error.others:
            return self.findings(plan.error.findings())
        if plan.is_reply:
            self.say(plan.error.message, prose=True)
        else:
            self.say(f"[ERROR] {plan.error.message}", "red", prose=True)
        return self.say(plan.error.suggestion, "dim", prose=True)

    def ran(self, done: Plan, speaker: str, *, announced: bool) -> None:
        count = len(done.steps)
        commands = counted(count, "command")
        stopped = stop_text(done)
        for outcome in done.outcomes:
            places = Places(done, outcome)
            self.say(one_line(outcome.step.line), "cyan")
            show_blocks(self.console, map(places.worded_block, outcome.blocks))
            self.findings([*map(places.worded, unsaid(outcome.result.findings, outcome.output))])
            if outcome.error and not stopped:
                self.say(f"[ERROR] {outcome.error.message}", "red")
            if announced or count > 1:
                self.console.print()
        self.say(unlisted_text(done.summary, done.findings), "dim")
        if stopped:
            self.say(stopped, "yellow", prose=True)
        elif done.error:
            self.say(f"[{speaker} ERROR] {done.error.message}", "bold red")
            ran = sum(outcome.ran for outcome in done.outcomes)
            how_far = tr(f"{ran} of {commands} ran. ", f"{count}개 중 {ran}개를 실행했습니다. ")
            self.say((how_far if count > 1 else "") + done.error.suggestion, "dim")
        elif announced and done.unfinished:
            self.say(f"[{speaker}] {done.unfinished}", "yellow")
        elif announced:
            self.say(
                tr(
                    f"[{speaker}] Done: {commands}",
                    f"[{speaker}] 모든 명령어 실행 완료 ({count}개)",
                ),
                "green",
            )
