from sayso.commands.framework import registry
from sayso.commands.framework.speech import Draft, Speech
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text


def _finish(draft: Draft) -> list[Step]:
    named = [p.text.lower() for p in draft.request.all("how") if p.text.lower() in registry.names()]
    return [make_step("help", command=named[0]) if named else make_step("help", jobs=True)]


SPEECH = (
    Speech(
        verb="help",
        command="help",
        sample=Text("what can you do?", "뭘 할 수 있어?"),
        words=r"도[움와]|사용|명령|기능|설명|[쓰하]는 ?[법거지]|할 ?[수줄]|어떻게 써|he+lp|command|how|what|usage|guide",
        reads_as={"in": ""},
        finish=_finish,
        finish_roles=("how",),
        finished=("command", "jobs"),
    ),
)
