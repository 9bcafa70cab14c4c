import os
import re

from sayso.commands.common.speech import (
    PAGING,
)
from sayso.commands.framework.speech import (
    Draft,
    Option,
    Slot,
    Speech,
    Unclear,
)
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text, tr

_BASE_FOLLOWS = r"(?:compared (?:to|with)|against|than|since|relative to) (?:the )?$"
_EARLY = r"old|draft|orig|prev|before|초안|원본|이전|기존|구버전"
_LATE = r"new|final|revis|after|latest|최종|수정|개정|신규|변경"


def _finish(draft: Draft) -> list[Step]:
    """From old to new: as the sentence says, or else the names, or else in the order spoken."""
    named, labels = draft.request.all("file"), draft.values["paths"]
    files = labels if len(labels) == 2 else [draft.paths.label(e.path) for e in draft.chosen()]
    if "before" in draft.values:
        files = [draft.values["before"], *(one for one in files if one != draft.values["before"])]
    if len(files) != 2:
        raise Unclear(tr("Which two should I compare?", "어느 두 개를 비교할까요?"), "file")
    if (
        len(named) == 2
        and re.search(_BASE_FOLLOWS, named[1].before)
        and _age(files[0]) == _age(files[1])
    ):
        files = files[::-1]
    elif "before" not in draft.values:
        files = sorted(files, key=_age)
    extra = {key: draft.values[key] for key in draft.values.keys() & {"key"}}
    return [make_step("design-diff", files=files, **extra)]


def _age(path: str) -> tuple[int, list[int]]:
    name = os.path.basename(path).lower()
    stage = bool(re.search(_LATE, name)) - bool(re.search(_EARLY, name))
    return stage, [int(number) for number in re.findall(r"(?:v|ver|rev)\W?(\d+)", name)]


SPEECH = (
    Speech(
        verb="diff",
        command="design-diff",
        sample=Text("compare api_v1.xlsx with api_v2.xlsx", "api_v1.xlsx랑 api_v2.xlsx 비교해줘"),
        words=r"compar|diff|chang|\bvs\b|비교|차이|달라|다른|바뀐|대조",
        takes="things",
        slots=(Slot("old", "before", "file"),),
        options=(
            Option(
                r"(?:match\w* (?:the )?rows |keyed |using )?(?:by|on) (?:the )?(\S.*?)(?: column)?$|(\S.*?)[을를]? ?기준",
                {"key": "$"},
                Text(
                    "compare api_v1.xlsx and api_v2.xlsx matching rows by ID",
                    "api_v1.xlsx랑 api_v2.xlsx ID 기준으로 비교해줘",
                ),
            ),
        ),
        finish=_finish,
        finished=("files",),
        typed_only=("after", "type", "config_dir", "fail_on_diff", *PAGING),
    ),
)
