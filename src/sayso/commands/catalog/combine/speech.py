import re

from sayso.commands.common.making_speech import (
    endings_of,
    format_of,
    is_one_each,
    names_a_table,
    settle_output,
    with_csv_as_excel,
)
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.request import OBJECTS, Request
from sayso.commands.framework.speech import Draft, Finder, NotYet, Unclear, speeches
from sayso.commands.framework.step import Step
from sayso.contract.language import tr
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import split_path

_PAGES = {".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".heic", ".webp", ".bmp", ".gif"}
_ALWAYS_DONE = (
    r"(?:with )?one(?: \w+)? (?:per|to a|on each) page|한 ?(?:쪽|페이지|장)에 (?:하나|한 ?장)씩"
)
_ASKS_WHO = (
    r"(?:ha(?:s|ve)|did) ?n.?t |missing|outstanding|안 ?(?:[낸냈]|보[낸냈]|올[린렸]|제출)|미제출"
)


def prepare(request: Request, finder: Finder) -> Request:
    """With no word of merging, a file for each is a conversion, and so is one table alone.

    One table and a condition ask for its rows.
    """
    request = request.mapped(lambda p: None if re.fullmatch(_ALWAYS_DONE, p.text) else p)
    tables = request.all("with")
    is_of_rows = len(tables) == 1 and request.all("where") and request.has_only("with", "where")
    if is_of_rows and not request.says(speeches()["combine"].words):
        return request.swapped(tables[0], tables[0].as_role("file")).as_verb("total")
    if request.says(speeches()["combine"].own_words + "|single") or request.all("new", "with"):
        return request
    names = request.all(*OBJECTS, "in")
    is_alone = len(names) == 1 and not request.all("where") and names_a_table(names[0], finder)
    is_saved = is_alone and not request.says("sheet|tab|시트|탭")
    is_apart = is_one_each(request) and request.all("ext", "to")
    return request.as_verb("convert") if is_saved or is_apart else request


def finish(draft: Draft) -> list[Step]:
    """Documents and pictures become one PDF only for one who speaks of a PDF, or merges some."""
    values, endings = draft.values, endings_of(draft)
    has_tables = any(is_table_file(f"a{ending}") for ending in endings)
    if [entry.kind for entry in draft.chosen()] == ["file"] and not has_tables:
        raise Unclear(tr("Which files should be combined?", "어느 파일들을 합칠까요?"), "file")
    if draft.request.says(_ASKS_WHO) and "expect" not in values:
        roster = tr(
            "Which list says who should have sent one?", "내야 할 사람의 명단은 어느 것인가요?"
        )
        raise Unclear(roster, "with")
    with_csv_as_excel(draft)
    if "expect" in values:
        _check_none_is_passed_over(draft)
    kind = format_of(draft, "pdf", "csv", "xlsx")
    if endings and not (
        kind or has_tables or ".pdf" in endings or values.get("output", "").endswith(".pdf")
    ):
        is_for_a_reader = endings <= _PAGES and draft.request.says("문서|권|document|file|파일")
        if not is_for_a_reader:
            raise NotYet("combine")
    is_plain = (
        kind == ("xlsx" if has_tables else "pdf") and endings.isdisjoint(_PAGES) == has_tables
    )
    default = "" if is_plain or not kind else tr("combined", "합본" if kind == "pdf" else "취합")
    settle_output(draft, f".{kind or ('xlsx' if has_tables else 'pdf')}", default)
    if len(values["paths"]) == 2 and _is_said_backwards(draft):
        values["paths"] = values["paths"][::-1]
    return [draft.step("combine")]


def _check_none_is_passed_over(draft: Draft) -> None:
    """Who sent a file that a word did not pick would be said to have sent none."""
    names = draft.request.all("file", "part")
    chosen = [entry.path for entry in draft.chosen() if entry.kind == "file"]
    folders = {split_path(path)[0] for path in chosen}
    if len(names) != 1 or names[0].paths or len(folders) != 1:
        return
    roster, beside = (
        draft.paths.resolve(draft.values["expect"]),
        draft.paths.view.children(folders.pop()),
    )
    tables = [e.path for e in beside if is_table_file(e.name) and not is_owner_file(e.name)]
    if rest := sorted({*tables} - {*chosen, roster}):
        question = tr("Which files were sent in?", "제출된 파일은 어느 것인가요?")
        raise Unclear(question, "file", names[0], [sorted(chosen + rest), chosen])


def _is_said_backwards(draft: Draft) -> bool:
    """Whether the first that was named goes after the second."""
    named = draft.request.all("file")
    return len(named) == 2 and bool(
        re.match(r"(?: ?파일)?(?:의| 맨| 제일)* ?(?:앞|위)", named[0].after)
        or re.match(r"(?: ?파일)?(?:의| 맨| 제일)* ?(?:뒤|끝|밑|아래|다음)", named[1].after)
        or re.search(
            r"(?:after|behind|(?:end|back|bottom) of|onto|append.* to) (?:the )?$", named[1].before
        )
    )
