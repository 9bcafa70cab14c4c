import re

from sayso.commands.framework.speech import Doubt, Draft, Unclear
from sayso.commands.framework.step import Step
from sayso.contract.language import tr

_INSIDE = (
    r" ?(?:폴더 ?)?(?:안|밑|속|아래|에 )|(?: folder)? (?:in|inside|with) "  # not a list of names
)


def finish(draft: Draft) -> list[Step]:
    """A folder that exists is used, where a later step needs it."""
    place, names = draft.values.pop("place", ""), draft.values.get("paths", [])
    if "table" in draft.values:
        return [draft.step("mkdir", paths=[place + name for name in names] or [place or "."])]
    if "column" in draft.values:
        raise Unclear(tr("Which table has the names?", "이름이 적힌 표는 어느 것인가요?"), "with")
    if not names:
        raise Unclear(
            tr("What should the folder be called?", "폴더 이름을 무엇으로 할까요?"), "new"
        )
    request = draft.request
    counted = " ".join(phrase.text for phrase in request.all("count", ""))
    if len(names) == 1:
        draft.doubts += [
            Doubt("count", n) for n in re.findall(r"\b[2-9]|two|three|four|[두세네] ?개", counted)
        ]
    said = request.all("new")
    draft.doubts += [Doubt("unknown", p.text) for p in said[:-1] if re.match(_INSIDE, p.after)]
    if len(names) == 1 and said and said[0].after.startswith("까지"):
        draft.doubts.append(Doubt("unknown", f"{said[0].text}까지"))  # the end of a range, alone
    if (
        draft.is_last
        and not place
        and not re.search(r"폴|디렉|/|f[old]{2,3}er|dir", request.text)
        and request.sureness < 1
    ):
        draft.doubts.append(Doubt("unsure", ""))  # people make accounts and bookings too
    paths = [name if name.startswith("/") else place.removeprefix("./") + name for name in names]
    return [draft.step("mkdir", paths=paths, **({} if draft.is_last else {"exist_ok": True}))]
