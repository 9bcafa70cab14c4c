import re

from sayso.commands.framework.speech import Doubt, Draft
from sayso.commands.framework.step import Step

_INSIDE = (
    r" ?(?:폴더 ?)?(?:안|밑|속|아래|에 )|(?: folder)? (?:in|inside|with) "  # not a list of names
)


def finish(draft: Draft) -> list[Step]:
    """A folder that exists is used, where a later step needs it."""
    place, names = draft.values.pop("place", ""), draft.values["paths"]
    request = draft.request
    counted = " ".join(phrase.text for phrase in request.all("count", ""))
    if len(names) == 1:
        draft.doubts += [
            Doubt("count", n) for n in re.findall(r"\b[2-9]|two|three|four|[두세네] ?개", counted)
        ]
    said = request.all("new")
    draft.doubts += [Doubt("unknown", p.text) for p in said[:-1] if re.match(_INSIDE, p.after)]
    if (
        draft.is_last
        and not place
        and not re.search(r"폴|디렉|/|f[old]{2,3}er|dir", request.text)
        and request.sureness < 1
    ):
        draft.doubts.append(Doubt("unsure", ""))  # people make accounts and bookings too
    paths = [name if name.startswith("/") else place.removeprefix("./") + name for name in names]
    return [draft.step("mkdir", paths=paths, **({} if draft.is_last else {"exist_ok": True}))]
