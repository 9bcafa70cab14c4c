from sayso.commands.framework import registry
from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step, make_step


def finish(draft: Draft) -> list[Step]:
    named = [p.text.lower() for p in draft.request.all("how") if p.text.lower() in registry.names()]
    return [make_step("help", command=named[0]) if named else make_step("help", jobs=True)]
