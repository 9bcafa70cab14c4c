import re

from sayso.commands.common.making_speech import format_of, pages_of, settle_output
from sayso.commands.common.table_files import is_table_file
from sayso.commands.facts.speech import template_of
from sayso.commands.framework.speech import Draft, NotYet, Unclear
from sayso.commands.framework.step import Step
from sayso.contract.language import tr

_A_PERSON = re.compile(r"사람|개인|인원?|직원|person|people|employee")


def finish(draft: Draft) -> list[Step]:
    values = draft.values
    is_a_table = is_table_file(values["path"])
    format_of(draft, "xlsx" if is_a_table else "pdf")
    if _A_PERSON.fullmatch(values.get("by", "").lower()):
        values["by"] = "Name" if values["by"].isascii() else "성명"
    if "sheet" in values:
        values |= {"sheet": [values["sheet"]], "by": values.get("by", "sheet")}
    if facts := draft.request.all("fact"):
        values |= {} if is_a_table else {"to": template_of(facts)}
    values |= {"pages": pages} if (pages := pages_of(draft)) else {}
    if "after" in values:
        values.pop("parts", None)
    return _made(draft, is_one_file=bool(pages), is_a_table=is_a_table)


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
