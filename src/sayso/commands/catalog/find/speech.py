from sayso.commands.common.making_speech import names_a_table
from sayso.commands.common.personal_speech import as_a_search_for_it
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Finder


def prepare(request: Request, _: Finder) -> Request:
    return as_a_search_for_it(request)


def prepare_count(request: Request, finder: Finder) -> Request:
    """One table is not counted as a file: what is in it is."""
    tables = [name for name in request.all("file") if names_a_table(name, finder)]
    if len(tables) != 1 or request.says("files?\\b|파일") or request.all("in", "kind", "part"):
        return request
    return request.as_verb("total")
