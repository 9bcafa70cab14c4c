from sayso.commands.common.personal_speech import as_a_search_for_it, with_kinds
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder
from sayso.commands.framework.step import Step


def prepare(request: Request, _: Finder) -> Request:
    """A condition on a value, with no text to look for, only chooses files."""
    if request.all("where") and not request.all("has", "text"):
        return request.as_verb("find")
    return as_a_search_for_it(request)


def finish_personal(draft: Draft) -> list[Step]:
    with_kinds(draft)
    return [draft.step("grep")]
