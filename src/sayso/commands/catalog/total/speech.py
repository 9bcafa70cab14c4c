import re

from sayso.commands.common.making_speech import TABLES, endings_of, format_of, settle_output
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder, NotYet
from sayso.commands.framework.step import Step
from sayso.contract.language import tr

_PERIODS = {
    "day": "일|날짜|day",
    "month": "월|달|month",
    "quarter": "분기|quarter",
    "year": "[연년]도?|year",
}
_SOURCES = {"file": "파일|file", "sheet": "시트|탭|sheet|tab"}
_LEAVES_OUT = (
    r"빼|제외|말고|아[닌니]|[외밖]|없|"
    r"ex[cp]|\bno|n't|but|without|other|leav|ignor|skip|omit|apart|minus"
)
_A_FIGURE = r"합|총|계|얼마|몇|평균|더[해하]|건수|total|sum|add|tally|average|how m|count"


def prepare(request: Request, finder: Finder) -> Request:
    """A condition on files that are no tables, with no figure asked for, is a search.

    In "how much is 식대 in 원장", a word that no file has is of a column or its cells.
    """
    names = request.all("file", "part")
    is_a_search = request.all("where") and not (
        request.says(_A_FIGURE) or request.all("by", "fact")
    )
    if is_a_search and names and not any(n.paths or finder.called(n.plain, TABLES) for n in names):
        return request.as_verb("find")
    counted = [by for by in request.all("by") if by.before.endswith(("how many ", "how much "))]
    request = request.mapped(lambda p: p.as_role("fact") if p in counted else p)
    said = request.all("file", "in")
    strays = [n for n in said if not (n.paths or "." in n.plain or finder.called(n.plain))]
    for word in strays if len(strays) < len(said) else ():
        is_a_folder = re.match(r" ?(?:폴더|folder)|[에의]", word.after) or word.before.endswith(
            "in "
        )
        request = request if is_a_folder else request.swapped(word, word.as_role("fact"))
    # What is only remarked on is not left out.
    return request.mapped(
        lambda p: None if p.role == "except" and not re.search(_LEAVES_OUT, request.text) else p
    )


def finish(draft: Draft) -> list[Step]:
    """With a condition and no word for a figure, the rows themselves are wanted."""
    from sayso.commands.catalog.total.table_words import with_words_of_the_table
    from sayso.commands.tables.speech import Columns, value_condition

    values, request = draft.values, draft.request
    if not any(is_table_file(f"a{ending}") for ending in endings_of(draft)):
        raise NotYet("table")
    values |= {"sheet": [values["sheet"]]} if "sheet" in values else {}
    left_out = values.pop("left_out", [])
    columns = Columns(draft, values)
    draft.conditions += [value_condition(words, is_left_out=True) for words in left_out]
    request = with_words_of_the_table(draft, columns)
    is_a_figure = bool(request.says(_A_FIGURE) or request.all("by", "fact"))
    for phrase in request.all("by", "fact"):
        if not _own(phrase.plain) and (condition := columns.as_a_condition(phrase)):
            draft.conditions.append(condition)
            request = request.swapped(phrase, None)
        elif phrase.role == "fact" and not columns.has(phrase.plain):
            value, _, column = phrase.plain.rpartition(" ")  # a value may stand before its column
            if value and columns.has(column) and columns.holds(value):
                draft.conditions.append(value_condition(value))
                request = request.swapped(phrase, phrase.saying(column))
    if len(request.all("by")) > 1 and not request.all("fact"):
        summed = [phrase for phrase in request.all("by") if columns.is_of_amounts(phrase.plain)]
        request = request.swapped(summed[0], summed[0].as_role("fact")) if summed else request
    for words in dict.fromkeys(phrase.plain for phrase in request.all("by")):
        meant = "" if columns.has(words) else _own(words)
        if meant in _PERIODS:
            values["per"] = meant
        else:
            values["by"] = [*values.get("by", ()), meant or columns.named(words)]
    is_a_mean = values.pop("mean", False)
    if figures := [columns.named(phrase.plain) for phrase in request.all("fact")]:
        values["average" if is_a_mean else "sum"] = figures
    elif is_a_mean:
        values["average"] = [columns.of_kind("amount")]
    if draft.conditions:
        values["where"] = columns.condition()
        values["rows"] = not is_a_figure
    kind = format_of(draft, "csv", "xlsx")
    if kind or values.keys() & {"output", "folder"}:
        settle_output(draft, f".{kind or 'xlsx'}", tr("totals", "집계"))
    return [draft.step("total")]


def _own(words: str) -> str:
    """The grouping that needs no column of that name."""
    own = _PERIODS | _SOURCES
    return next((name for name in own if re.fullmatch(own[name], words.lower())), "")
