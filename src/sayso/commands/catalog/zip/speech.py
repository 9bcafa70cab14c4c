from sayso.commands.common.speech import CONFLICTS, NEW_FOLDER, with_extension
from sayso.commands.framework.speech import Draft, NotYet, Option, Slot, Speech
from sayso.commands.framework.step import Step
from sayso.contract.language import Text
from sayso.workspace.names import split_extension


def _finish(draft: Draft) -> list[Step]:
    if name := draft.values.pop("archive", ""):
        if split_extension(name)[1].lower() not in ("", ".zip") or name.lower() in (
            "7z",
            "rar",
            "tar",
        ):
            raise NotYet
        draft.values["to"] = draft.values.get("to", "").removeprefix("./") + with_extension(
            name, ".zip"
        )
    return [draft.step("zip")]


SPEECH = (
    Speech(
        verb="zip",
        is_everyday=True,
        command="zip",
        sample=Text("zip the {folder} folder", "{folder} 폴더 압축해줘"),
        words=r"\bzip (?!file)|\bzip$|\bcompress|\bpack\b|\bbundle|묶어|묶고|압축(?![을를]? ?(?:풀|해제|파일))",
        own_words=r"압축[하해]|\bzip (?:□|it|the|up)",
        takes="things",
        slots=(NEW_FOLDER, Slot("new", "archive")),
        options=(
            Option(
                r"(?:(?:폴더|파일) ?(?:별로?|마다) ?|각각 ?|각자 ?|따로 ?|하나씩 ?|개별\S* ?)+|separate(?:ly| zips| archives)|individual\w*|(?:its|their) own(?: zips?| archives?)?|one zip (?:per|for each) \w+|\beach\b(?: separately)?",
                {"each": True},
                Text(
                    "zip each folder in Documents separately",
                    "Documents 안의 폴더들 각각 따로 압축해줘",
                ),
            ),
            *CONFLICTS,
        ),
        finish=_finish,
    ),
)
