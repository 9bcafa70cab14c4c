import re
from typing import TYPE_CHECKING

from sayso.commands.catalog.total.ranking import with_its_ranking
from sayso.commands.common.making_speech import (
    TABLES,
    endings_of,
    format_of,
    settle_output,
    with_csv_as_excel,
)
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Doubt, Draft, Finder, NotYet, Values, speeches
from sayso.commands.framework.step import Step
from sayso.contract.language import tr

if TYPE_CHECKING:
    from sayso.commands.tables.speech import Columns

_GROUPED = r"(?i)\b(?:each|every|per|by) $"
_HEADS = r"인원 ?수?|사람|학생|직원|people|students|staff"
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
    """Of files that are no tables, a condition is a search, and a value is looked up in each."""
    request = with_its_ranking(request)
    names = request.all("file", "part", "in")
    if names and not any(_has_tables(name, finder) for name in names):
        if request.says(_A_FIGURE) and not request.all("fact"):
            request = request.plus(Phrase("fact", tr("Total", "합계금액")))
        if request.all("fact"):
            return request.as_verb("inventory")
        if request.all("where") and not (request.says(_A_FIGURE) or request.all("by")):
            return request.as_verb("find")

    def read(phrase: Phrase) -> Phrase:
        if phrase.role == "by" and phrase.before.endswith(("how many ", "how much ")):
            return phrase.as_role("fact")
        is_a_remark = not re.search(_LEAVES_OUT, phrase.before + phrase.text + phrase.after)
        return phrase.as_role("why") if phrase.role == "except" and is_a_remark else phrase

    from sayso.commands.tables.row_speech import as_words_of_rows

    return as_words_of_rows(request.mapped(read), finder)


def _has_tables(name: Phrase, finder: Finder) -> bool:
    """A folder has them if they are at least half of its files. What is unknown may have some."""
    found = list(name.paths) or finder.called(name.plain)
    files = [file for path in found for file in finder.files_in(path)]
    if 2 * sum(map(is_table_file, files)) >= len(files):
        return True
    return not any(map(finder.is_folder, found)) and bool(finder.called(name.plain, TABLES))


def finish(draft: Draft) -> list[Step]:
    """With a condition and no word for a figure, the rows themselves are wanted."""
    from sayso.commands.tables.row_speech import read_rows
    from sayso.commands.tables.speech import Columns

    values = draft.values
    if not any(is_table_file(f"a{ending}") for ending in endings_of(draft)):
        raise NotYet("table")
    with_csv_as_excel(draft)
    values |= {"sheet": [values["sheet"]]} if "sheet" in values else {}
    left_out, columns = values.pop("left_out", []), Columns(draft, values)
    own = [by for by in draft.request.all("by") if _own(by.plain) and not columns.has(by.plain)]
    spared = [phrase for phrase in draft.request.all("except") if phrase.plain not in left_out]
    draft.request = draft.request.mapped(lambda p: None if p in (*own, *spared) else p)
    read_rows(draft, columns, [draft.paths.label(entry.path) for entry in draft.chosen()])
    request = _with_unmarked_columns(draft.request, columns)
    is_a_figure = bool(request.says(_A_FIGURE) or request.all("by", "fact") or own)
    if len(request.all("by")) > 1 and not request.all("fact"):
        summed = [phrase for phrase in request.all("by") if columns.is_of_amounts(phrase.plain)]
        request = request.swapped(summed[0], summed[0].as_role("fact")) if summed else request
    _settle_groups(draft, request, columns, [_own(phrase.plain) for phrase in own])
    _settle_figures(values, request, columns)
    if draft.conditions:
        values["where"] = columns.condition()
        values.setdefault("rows", not (is_a_figure or "top" in values))
    kind = format_of(draft, "csv", "xlsx")
    if kind or values.keys() & {"output", "folder"}:
        name = tr("list", "목록") if values.get("rows") else tr("totals", "집계")
        settle_output(draft, f".{kind or 'xlsx'}", name)
    return [draft.step("total")]


def _settle_groups(draft: Draft, request: Request, columns: "Columns", own: list[str]) -> None:
    """`own` need no column. Among several files, what no column has may tell the files apart."""
    values, groups = draft.values, [columns.named(by.plain) for by in request.all("by")]
    if len(draft.chosen()) > 1:
        draft.doubts += [Doubt("unsupported", name) for name in groups if not columns.has(name)]
        groups = [name if columns.has(name) else "file" for name in groups]
    groups += [name for name in own if name in _SOURCES]
    groups += ["file"] if request.says(r"\b(?:by|per|each) file\b") else []
    values |= next(({"per": name} for name in own if name in _PERIODS), {})
    values |= {"by": list(dict.fromkeys(groups))} if groups else {}
    values |= {"rows": True} if "top" in values and not (groups or own) else {}


def _settle_figures(values: Values, request: Request, columns: "Columns") -> None:
    """A word for people names no column, as every total counts its rows."""
    said = [phrase.plain for phrase in request.all("fact")]
    said = [words for words in said if columns.has(words) or not re.fullmatch(_HEADS, words)]
    figures, is_a_mean = list(dict.fromkeys(map(columns.named, said))), values.pop("mean", False)
    if figures and values.get("rows") and "top" not in values:
        values["columns"] = ",".join(figures)
    elif figures:
        values["average" if is_a_mean else "sum"] = figures
    elif is_a_mean:
        values["average"] = [columns.of_kind("amount")]


def _with_unmarked_columns(request: Request, columns: "Columns") -> Request:
    """A reason counts only where the question itself was taken for one."""
    from sayso.commands.tables.row_speech import runs_of_words

    for phrase in request.all("", *() if request.all("by", "fact") else ["why"]):
        for start, _, words in runs_of_words(phrase.text):
            if not columns.has(words) or re.match(speeches()["total"].words, words.lower()):
                continue
            role = "by" if re.search(_GROUPED, phrase.text[:start]) else "fact"
            is_listed = any(f"{words} {fact.text}" in request.text for fact in request.all("fact"))
            is_wanted = not request.all(role) and (role == "by" or columns.is_of_amounts(words))
            if is_wanted or (is_listed and role == "fact"):
                request = request.plus(Phrase(role, words))
    return request


def _own(words: str) -> str:
    """The grouping that needs no column of that name."""
    own = _PERIODS | _SOURCES
    return next((name for name in own if re.fullmatch(own[name], words.lower())), "")
