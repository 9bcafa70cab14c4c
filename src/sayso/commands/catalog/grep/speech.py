from sayso.commands.common.personal_speech import with_kinds
from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step


def finish_personal(draft: Draft) -> list[Step]:
    with_kinds(draft)
    return [draft.step("grep")]
