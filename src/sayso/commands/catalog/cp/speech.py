from sayso.commands.common.making_speech import is_to_be_shrunk
from sayso.commands.common.personal_speech import of_masked_files
from sayso.commands.common.transfer_speech import transfer_steps
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder
from sayso.commands.framework.step import Step

_MASKS = (
    r"가려|가리[고기]|마스킹|모자이크|개인 ?정보|주민(?:등록)?번호"
    r"|redact|\bmask|anonymi|black out|personal (?:data|info)"
)


def prepare(request: Request, finder: Finder) -> Request:
    """A copy that is to be smaller or masked is made by the job that makes it so."""
    if is_to_be_shrunk(request):
        return request.as_verb("shrink")
    request = of_masked_files(request, finder)
    return request.as_verb("mask") if request.says(_MASKS) else request


def copy(draft: Draft) -> list[Step]:
    return transfer_steps(draft, "cp")
