import re

from sayso.commands.catalog.total.ranking import ranking_in
from sayso.commands.common.making_speech import TABLES, is_to_be_shrunk, names_a_table
from sayso.commands.common.personal_speech import as_a_search_for_it
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Finder


def prepare(request: Request, finder: Finder) -> Request:
    """What is ranked in tables, or meets a condition in one, is their rows and not the files."""
    if is_to_be_shrunk(request):
        return request.as_verb("shrink")
    says_files = re.search(r"files?\b|folders?\b|파일|폴더|용량|크기", request.without("in").text)
    is_ranked = ranking_in(request) and request.all("in")
    if (is_ranked or request.all("where")) and not (says_files or request.all("kind")):
        names = request.all("in") or request.all("file", "part")
        places = [path for name in names for path in finder.called(name.plain, whole=True)]
        files = [file.lower() for place in places for file in finder.files_in(place)]
        if files and all(file.endswith(TABLES) for file in files) and (is_ranked or not files[1:]):
            return request.as_verb("total")
    return as_a_search_for_it(request)


def prepare_count(request: Request, finder: Finder) -> Request:
    """One table is not counted as a file: what is in it is."""
    if request.says(r"\bdid \w+ (?:sell|buy|spend|order)\b|[팔샀썼][았]?[어지나]"):
        return (
            request.without("part")
            .plus(*(p.as_role("if") for p in request.all("part")))
            .as_verb("total")
        )
    tables = [name for name in request.all("file") if names_a_table(name, finder)]
    if len(tables) != 1 or request.says("files?\\b|파일") or request.all("in", "kind", "part"):
        return request
    return request.as_verb("total")
