import re

from sayso.commands.common.making_speech import format_of, is_one_each, pages_of, settle_output
from sayso.commands.common.table_files import is_table_file
from sayso.commands.facts.speech import template_of
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Doubt, Draft, Finder, NotYet, Unclear, Values
from sayso.commands.framework.step import Step
from sayso.contract.language import tr
from sayso.workspace.names import split_extension, split_path

_DROPS = (
    r"\bdelet|\bremov|\bdrop|without|rid of|\brest\b|지[워우]|삭제|없애|제거|빼고|나머지|날려|버려"
)
_PULLS = r"\bpull|\bextract|\bgrab|뽑|추출|따로"
_TAKES_OUT = r"\bout\b|[빼떼](?:어|내)?서"
_A_PERSON = re.compile(r"사람|개인|인원?|직원|person|people|employee")
_SHEETS = r"시트|탭|\b(?:work)?sheets\b|\btabs\b|\b(?:a|one|own) (?:sheet|tab)\b"
_FILES = r"파일(?:들|[을로]| ?(?:따로|하나씩))|\bfiles\b|\bworkbooks\b|\b(?:a|own) file\b"
_NO_SHEETS_NAME = re.compile(r"(?i)(?:into )?(?:one|an?|separate|its own|their own)|각각?|별도")


def prepare(request: Request, _: Finder) -> Request:
    """A file in another format for each of several files is a conversion."""
    is_of_several = request.all("kind") and not request.all("file", "by", "fact")
    is_converted = is_of_several and request.all("ext") and is_one_each(request)
    return request.as_verb("convert") if is_converted else request


def prepare_dropping(request: Request, _: Finder) -> Request:
    """Pages that are pulled out, or taken out and given a name, are the ones to keep."""
    are_kept = request.says(_PULLS) or (request.all("new") and request.says(_TAKES_OUT))
    return request.as_verb("split") if are_kept and not request.says(_DROPS) else request


def finish(draft: Draft) -> list[Step]:
    values = draft.values
    is_a_table = is_table_file(values["path"])
    format_of(draft, "xlsx" if is_a_table else "pdf")
    if is_a_table and values.get("by", "sheet") not in ("sheet", "시트"):
        values["by"] = _column(values["by"], draft)
    elif _A_PERSON.fullmatch(values.get("by", "").lower()):
        values["by"] = "Name" if values["by"].isascii() else "성명"
    if of_rows := draft.request.all("where", "except"):
        values |= _rows(of_rows, draft) if is_a_table else {}
        draft.doubts += [] if is_a_table else [Doubt("unsupported", p.text) for p in of_rows]
    if is_a_table and _is_into_sheets(draft):
        stem = split_extension(split_path(draft.paths.resolve(values["path"]))[1])[0]
        if _NO_SHEETS_NAME.fullmatch(values.get("sheet", "")):
            del values["sheet"]
        settle_output(draft, ".xlsx", f"{stem}_{values['by']}")
        values |= {"sheet": [values["sheet"]]} if "sheet" in values else {}
        return [draft.step("split")]
    if "by" in values and values.get("every") == 1 and not is_a_table:
        values["to"] = template_of([Phrase("fact", values.pop("by"))])  # it names the pages
    if "sheet" in values:
        values |= {"sheet": [values["sheet"]], "by": values.get("by", "sheet")}
    if facts := draft.request.all("fact"):
        values |= {} if is_a_table else {"to": template_of(facts)}
    values |= {"pages": pages} if (pages := pages_of(draft)) else {}
    if "after" in values:
        values.pop("parts", None)
    return _made(draft, is_one_file=bool(pages), is_a_table=is_a_table)


def _column(words: str, draft: Draft) -> str:
    from sayso.commands.tables.speech import Columns

    return Columns(draft, {"paths": [draft.values["path"]]}).named(words)


def _rows(said: list[Phrase], draft: Draft) -> Values:
    from sayso.commands.tables.row_speech import condition_on_either

    whole, draft.request = draft.request, Request("split", tuple(said))
    found = condition_on_either(draft, [draft.values["path"]])
    draft.request = whole
    return found


def _is_into_sheets(draft: Draft) -> bool:
    """Whether each value is to have a sheet of one workbook, and not a file."""
    request, values = draft.request, draft.values
    is_said = request.says(_SHEETS) or _NO_SHEETS_NAME.fullmatch(values.get("sheet", ""))
    is_by_a_column = values.get("by", "sheet").lower() not in ("sheet", "시트")
    return bool(is_said and is_by_a_column and not request.says(_FILES))


def finish_dropping(draft: Draft) -> list[Step]:
    draft.values["drop"] = pages_of(draft)
    if not (draft.values["drop"] or draft.doubts):
        raise Unclear(tr("Which pages?", "몇 쪽인가요?"), "how")
    return _made(draft)


def finish_turning(draft: Draft) -> list[Step]:
    values = draft.values
    degrees = int(values.get("degrees", 90)) * values.pop("way", 1) % 360
    values |= {"rotate": pages_of(draft) or "all", "degrees": degrees}
    return _made(draft)


def _made(draft: Draft, *, is_one_file: bool = True, is_a_table: bool = False) -> list[Step]:
    values = draft.values
    if not (is_a_table or values["path"].lower().endswith(".pdf")):
        raise NotYet("picture" if "rotate" in values else "split")
    if is_one_file and "output" in values:
        settle_output(draft, ".pdf")
    elif folder := values.pop("folder", "") + values.pop("output", ""):
        values["out_dir"] = folder
    return [draft.step("split")]
