import re

from sayso.commands.framework.speech import Doubt, Draft
from sayso.commands.framework.step import Step


def finish(draft: Draft) -> list[Step]:
    """A folder that exists is used, where a later step needs it."""
    place, names = draft.values.pop("place", ""), draft.values["paths"]
    request = draft.request
    if len(names) == 1 and any(
        re.search("[2-9]|two|three|four|[두세네] ?개", p.text) for p in request.all("count")
    ):
        draft.doubts.append(Doubt("count", request.all("count")[0].text))
    if (
        draft.is_last
        and not place
        and not re.search(r"폴|디렉|/|f[old]{2,3}er|dir", request.text)
        and request.sureness < 1
    ):
        draft.doubts.append(Doubt("unsure", ""))  # people make accounts and bookings too
    paths = [name if name.startswith("/") else place.removeprefix("./") + name for name in names]
    return [draft.step("mkdir", paths=paths, **({} if draft.is_last else {"exist_ok": True}))]
