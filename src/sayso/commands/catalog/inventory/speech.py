import re

from sayso.commands.common.making_speech import (
    TABLES,
    format_of,
    formats_in,
    names_a_table,
    settle_output,
)
from sayso.commands.facts.speech import fact_said, with_own_labels
from sayso.commands.framework.request import OBJECTS, Phrase, Request
from sayso.commands.framework.speech import Draft, Finder, speeches
from sayso.commands.framework.step import Step
from sayso.contract.language import tr

_THE_LIST = r"(?i)\b(?:register|list|log|index)$|(?:대장|목록|리스트)$"


def prepare(request: Request, finder: Finder) -> Request:
    """One table that is wanted in a format, with no values named, is to be converted."""
    names = request.all("file", "part")
    if len(names) == 1 and request.all("ext") and request.has_only("file", "part", "ext", "to"):
        return request.as_verb("convert") if names_a_table(names[0], finder) else request
    sources = request.all("file", "part", "in", "kind", "with")
    if len(sources) == 1 and request.all("fact") and _is_a_list(sources[0], request, finder):
        one = sources[0].as_role("file")
        return request.swapped(sources[0], one).plus(Phrase("how", "rows")).as_verb("total")
    kinds = formats_in(" ".join(kind.plain for kind in request.all("kind")))
    is_of_tables = kinds and {*kinds} <= {"csv", "xlsx"} and request.all("ext")
    if is_of_tables and not (request.all("fact") or request.says(speeches()["inventory"].words)):
        return request.as_verb("convert")
    for name in names if request.all(*OBJECTS, "in")[1:] else ():
        if (end := re.search(_THE_LIST, name.plain)) and not finder.called(name.plain, whole=True):
            rest = name.plain[: end.start()].strip()
            is_listed = re.search(r"(?:하고|랑|[와과,]|and) $", name.before)
            request = request.swapped(name, Phrase("fact", rest) if is_listed and rest else None)
    is_for_excel = request.says(r"spreadsheet|workbook|excel|엑셀") and not request.all(
        "ext", "new"
    )
    return request.plus(Phrase("ext", "xlsx")) if is_for_excel else request


def _is_a_list(name: Phrase, request: Request, finder: Finder) -> bool:
    """Whether it is one table with a column that is asked for, and no form with such a label."""
    found = list(name.paths) or finder.called(name.plain.rpartition("/")[2])
    if len(found) != 1 or not found[0].lower().endswith(TABLES):
        return False
    from sayso.commands.tables.speech import columns_of

    names = columns_of({"paths": [finder.paths.label(found[0])]}, finder.paths)
    facts, words = [fact.plain.lower() for fact in request.all("fact")], request.filler.split()
    return any(
        name in words or any(fact in name for fact in facts) for name in map(str.lower, names)
    )


def finish(draft: Draft) -> list[Step]:
    values = draft.values
    if facts := list(map(fact_said, with_own_labels(draft))):
        values["columns"] = ",".join(dict.fromkeys(["name", *facts]))
    kind = format_of(draft, "csv", "xlsx")
    if kind or values.keys() & {"output", "folder"}:
        settle_output(draft, f".{kind or 'xlsx'}", tr("inventory", "목록"))
    return [draft.step("inventory")]
