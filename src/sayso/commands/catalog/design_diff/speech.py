import os
import re

from sayso.commands.framework.speech import (
    Draft,
    Unclear,
)
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr

_BASE_FOLLOWS = r"(?:compared (?:to|with)|against|than|since|relative to) (?:the )?$"
_EARLY = r"old|draft|orig|prev|before|초안|원본|이전|기존|구버전"
_LATE = r"new|final|revis|after|latest|최종|수정|개정|신규|변경"


def finish(draft: Draft) -> list[Step]:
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
