import re

from sayso.commands.common.speech import (
    MAKING,
)
from sayso.commands.framework.speech import Doubt, Draft, Option, Slot, Speech
from sayso.commands.framework.step import Step
from sayso.contract.language import Text


def _finish(draft: Draft) -> list[Step]:
    """A folder that exists is used, where a later step needs it."""
    place, names = draft.values.pop("place", ""), draft.values["paths"]
    request = draft.request
    if (
        draft.is_last
        and not place
        and not re.search(r"폴|디렉|/|f[old]{2,3}er|dir", request.text)
        and request.sureness < 1
    ):
        draft.doubts.append(Doubt("unsure", ""))  # people make accounts and bookings too
    paths = [name if name.startswith("/") else place.removeprefix("./") + name for name in names]
    return [draft.step("mkdir", paths=paths, **({} if draft.is_last else {"exist_ok": True}))]


SPEECH = (
    Speech(
        verb="mkdir",
        is_everyday=True,
        command="mkdir",
        sample=Text("make a folder called Receipts", "영수증 폴더 만들어줘"),
        words=rf"mkdir|\b(?:new|add an?) (?:folder|director)|새 ?(?:폴더|디렉)|{MAKING}",
        slots=(
            Slot(
                "new",
                "paths",
                "names",
                Text("What should the folder be called?", "폴더 이름을 무엇으로 할까요?"),
            ),
            Slot("in", "place", "destination"),
            Slot("icon", "icon"),
        ),
        reads_as={"to": "in", "empty": "", "deep": "", "count": "", "dirs": ""},
        also_said=("split",),
        options=(
            Option(
                r"없으면|없다면|(?:if|unless) .*(?:exists?|there|missing)(?: already| yet)?",
                {"exist_ok": True},
                Text("make a folder Notes if it doesn't exist", "없으면 메모 폴더 만들어줘"),
            ),
        ),
        finish=_finish,
    ),
)
