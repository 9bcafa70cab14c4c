from sayso.commands.common.transfer_speech import transfer_steps
from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step


def copy(draft: Draft) -> list[Step]:
    return transfer_steps(draft, "cp")
