import re

from sayso.commands.common.transfer_speech import with_extension
from sayso.commands.framework.speech import Doubt, Draft, NotYet
from sayso.commands.framework.step import Step


def new_files(draft: Draft) -> list[Step]:
    """Writing in a file that is there adds to it."""
    place, kinds = draft.values.pop("place", ""), draft.request.all("kind")
    extension = next(
        (
            f".{p.plain.lstrip('*.').lower()}"
            for p in kinds
            if re.fullmatch(r"\W*(?i:md|csv|json|log)", p.plain)
        ),
        ".txt",
    )
    if any(re.search(r"엑셀|워드|한글|excel|word|ppt|pdf|xls|doc", p.text.lower()) for p in kinds):
        raise NotYet
    steps = []
    for name in draft.values.pop("names"):
        path = place.removeprefix("./") + with_extension(name, extension)
        exists = draft.paths.view.entry(draft.paths.resolve(path))
        adds = (
            exists and "body" in draft.values and not draft.request.says(r"\bmak|\bcreat|만들|생성")
        )
        steps.append(draft.step("write", path=path, **({"append": True} if adds else {})))
    return steps


def added(draft: Draft) -> list[Step]:
    draft.doubts += [
        Doubt("unsupported", words)
        for words in re.findall(
            r"맨 ?[위앞]|첫 ?줄|\btop\b|beginning|prepend", draft.request.filler
        )
    ]
    return [draft.step("write")]
