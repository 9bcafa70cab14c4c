import re

from sayso.commands.common.making_speech import endings_of, format_of, settle_output
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.speech import Draft, NotYet
from sayso.commands.framework.step import Step
from sayso.contract.language import tr

_PERIODS = {
    "day": "일|날짜|day",
    "month": "월|달|month",
    "quarter": "분기|quarter",
    "year": "[연년]도?|year",
}
_SOURCES = {"file": "파일|file", "sheet": "시트|탭|sheet|tab"}
_A_FIGURE = r"합|총|계|얼마|몇|평균|더[해하]|건수|total|sum|add|tally|average|how m|count"


def finish(draft: Draft) -> list[Step]:
    """With a condition and no word for a figure, the rows themselves are wanted."""
    from sayso.commands.tables.speech import Columns

    values, request = draft.values, draft.request
    if not any(is_table_file(f"a{ending}") for ending in endings_of(draft)):
        raise NotYet("table")
    values |= {"sheet": [values["sheet"]]} if "sheet" in values else {}
    columns = Columns(draft, values)
    for words in (phrase.plain for phrase in request.all("by")):
        own = {**_PERIODS, **_SOURCES} if not columns.has(words) else {}
        meant = next((name for name in own if re.fullmatch(own[name], words.lower())), "")
        if meant in _PERIODS:
            values["per"] = meant
        else:
            values["by"] = [*values.get("by", ()), meant or columns.named(words)]
    is_a_mean = values.pop("mean", False)
    if summed := [columns.named(phrase.plain) for phrase in request.all("fact")]:
        values["average" if is_a_mean else "sum"] = summed
    elif is_a_mean:
        values["average"] = [columns.of_kind("amount")]
    if draft.conditions:
        values["where"] = columns.condition()
        values["rows"] = not (request.says(_A_FIGURE) or request.all("by", "fact"))
    kind = format_of(draft, "csv", "xlsx")
    if kind or values.keys() & {"output", "folder"}:
        settle_output(draft, f".{kind or 'xlsx'}", tr("totals", "집계"))
    return [draft.step("total")]
