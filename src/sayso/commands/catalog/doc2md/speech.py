import re

from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Finder


def prepare(request: Request, _: Finder) -> Request:
    """With no word of Markdown or text, it is a conversion of another kind."""
    is_to_text = re.search(r"md|mark|마크|text|텍스트", request.text)
    return request if is_to_text else request.as_verb("convert")
