import os
import re

from sayso.commands.common.speech import (
    CONFLICTS,
    NEW_FOLDER,
    RENAMING,
    transfer_steps,
    with_extension,
)
from sayso.commands.framework.speech import (
    Doubt,
    Draft,
    NotYet,
    Option,
    Slot,
    Speech,
    Unclear,
)
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text, tr
from sayso.workspace.names import split_extension

_RULES = {"prefix", "suffix", "replace", "extension", "number", "date", "case", "fix_hangul"}
_DATE = r"(?:the |a )?(?:(?:last )?modifi\w+ |수정\S* ?)?(?:date|날짜|일자|수정일)"
_SAME_FORMAT = ({"jpg", "jpeg"}, {"htm", "html"}, {"tif", "tiff"}, {"yml", "yaml"})


def _finish(draft: Draft) -> list[Step]:
    values, names = draft.values, draft.values.pop("names", [])
    has_rule = bool(values.keys() & _RULES)
    if not (names or has_rule):
        raise Unclear(tr("What should the new name be?", "새 이름을 무엇으로 할까요?"), "new")
    if len(names) > 1:
        return _in_pairs(draft, names)
    if names and not has_rule and len(draft.chosen()) == 1:
        values["new_name"] = names[0]
        return transfer_steps(draft, "mv")
    if names:
        values["stem"] = names[0]
        if not values.pop("number", False):
            draft.doubts.append(Doubt("unsure", names[0]))  # several files cannot share a name
    _settle_extension(draft)
    if "with" in values and "replace" not in values:
        raise Unclear(tr("Which part of the names?", "이름에서 어느 부분을 바꿀까요?"), "old")
    draft.doubts += [Doubt("unsupported", values.pop("to"))] if "to" in values else []
    if (
        re.search(r"뒤에|끝에|\bend\b|suffix|append|after", draft.request.filler)
        and "date" in values
    ):
        values["date_at"] = "end"
    return [draft.step("rename")]


def _in_pairs(draft: Draft, names: list[str]) -> list[Step]:
    if len(draft.values["paths"]) != len(names) or len(draft.chosen()) != len(names):
        raise Unclear(tr("Which file should get which name?", "어느 파일에 어느 이름을 붙일까요?"))
    return [
        make_step(
            "mv",
            paths=[old],
            to=os.path.join(os.path.dirname(old), with_extension(new, split_extension(old)[1])),
        )
        for old, new in zip(draft.values["paths"], names, strict=True)
    ]


def _settle_extension(draft: Draft) -> None:
    """Another extension makes no other format, so it is given only to one who speaks of names."""
    values = draft.values
    if values.get("suffix", "").startswith("."):
        values["append"] = values.pop("suffix")
    if "extension" not in values:
        return
    new = values["extension"] = values["extension"].lstrip("*.").lower()
    if old := values.pop("replace", "").lstrip("*."):
        values["name"] = [f"*.{old}"]
    elif values.get("kind") in (["jpg,jpeg"], [".jpeg"]):
        values["name"] = ["*.jpeg"]
    formats = {new, *(split_extension(entry.name)[1][1:].lower() for entry in draft.chosen())}
    is_about_names = draft.request.says(r"확장자|이름|파일명|extension|nam|suffix")
    if not (is_about_names or any(formats <= same for same in _SAME_FORMAT)):
        raise NotYet("convert")


SPEECH = (
    Speech(
        verb="rename",
        is_everyday=True,
        command="rename",
        sample=Text(
            "put today's date in front of the name of {file}", "{file} 이름 앞에 오늘 날짜 붙여줘"
        ),
        words=rf"{RENAMING}|prefix|suffix|\bnumber (?:the|my|all)|(?:upper|lower) ?case|붙여|붙이|매겨|[대소]문자로",
        own_words=r"이름\S* ?(?:바[꿔꾸]|변경)|\brenam",
        also_said=("rm", "mv"),
        takes="things",
        slots=(
            Slot("new", "names", "names"),
            Slot("prefix", "prefix"),
            Slot("suffix", "suffix"),
            Slot("old", "replace", "sign"),
            Slot("with", "with", "sign"),
            Slot("ext", "extension"),
            NEW_FOLDER,
        ),
        options=(
            Option(
                r"(?:\w+ ?case to |대문자\S* )?(?:lower[- ]?case\w*|small letters|소문자)",
                {"case": "lower"},
                Text(
                    "make the names in Downloads lowercase", "Downloads 파일 이름 소문자로 바꿔줘"
                ),
            ),
            Option(
                r"title[- ]?case|capitali[sz]\w*|첫 ?글자\S* 대문자",
                {"case": "title"},
                Text(
                    "change the file names in Downloads to title case",
                    "Downloads 파일 이름 첫 글자만 대문자로 바꿔줘",
                ),
            ),
            Option(
                r"upper[- ]?case\w*|capital letters|caps\b|대문자",
                {"case": "upper"},
                Text(
                    "make the names in Downloads uppercase", "Downloads 파일 이름 대문자로 바꿔줘"
                ),
            ),
            Option(
                r"(?:start\w* (?:at|from|with)|from) #|# ?번?부터",
                {"number": True, "start": "#"},
                Text(
                    "number the files in Pictures starting at 10",
                    "Pictures 파일에 10번부터 번호 붙여줘",
                ),
            ),
            Option(
                r"(?:sequential(?:ly)? |serial |running )?number(?:s|ed|ing)?\b(?: sequentially)?(?:,? \d+)*|sequentially|(?:일련 ?)?번호|순번|연번|넘버링|\d+(?:, ?\d+)+",
                {"number": True},
                Text("number the files in Pictures", "Pictures 파일에 순서대로 번호 붙여줘"),
            ),
            Option(
                rf"(?:(?:뒤|끝)에 )(?:오늘 ?)?{_DATE}(?<=오늘 날짜)|today'?s date (?:at|on|to) the end",
                {"date": "today", "date_at": "end"},
                Text(
                    "put today's date at the end of report.txt's name",
                    "report.txt 이름 뒤에 오늘 날짜 붙여줘",
                ),
            ),
            Option(
                rf"(?:뒤|끝)에 {_DATE}|{_DATE}(?:를 (?:뒤|끝)에| (?:at|on|to) the end)",
                {"date": "modified", "date_at": "end"},
                Text(
                    "add the date at the end of the names in Pictures",
                    "Pictures 파일 이름 뒤에 날짜 붙여줘",
                ),
            ),
            Option(
                r"(?:앞에 )?오늘 ?(?:날짜|일자)(?:를 앞에)?|(?:today'?s?|current) date(?: \w+ (?:the )?(?:front|start|beginning))?",
                {"date": "today"},
                Text(
                    "put today's date in front of report.txt's name",
                    "report.txt 이름 앞에 오늘 날짜 붙여줘",
                ),
            ),
            Option(
                rf"(?:앞에 )?{_DATE}(?:를? 앞에| \w+ (?:the )?(?:front|start|beginning))?",
                {"date": "modified"},
                Text(
                    "put the date in front of the names in Pictures",
                    "Pictures 파일 이름 앞에 날짜 붙여줘",
                ),
            ),
            Option(
                r"(?:자[소모음]|모음| |분리\S*|깨진|한글){3,}|깨진 ?한글|(?:broken|split|separated) (?:korean|hangul)(?: \w+)?|jamo",
                {"fix_hangul": True},
                Text(
                    "fix the broken Korean names in Documents",
                    "Documents 자소 분리된 파일 이름 고쳐줘",
                ),
            ),
            *CONFLICTS,
        ),
        finish=_finish,
        finished=("stem", "append"),
        typed_only=("regex",),
    ),
)
