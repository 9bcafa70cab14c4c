import re

from sayso.commands.common.making_speech import endings_of, settle_output
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder, NotYet, Values, speeches
from sayso.commands.framework.step import Step
from sayso.workspace.kinds import endings

_THUMBNAIL = 320
_IS_WANTED = (
    r"(?i)\b(?:wants?|needs?|requires?|must|ha(?:s|ve) to be|limit|max|caps?|refuses|rejects"
    r"|only (?:tak|allow|accept))"
    r"|제한|한도|이하|이내|까지만|규격"
)


def prepare(request: Request, _: Finder) -> Request:
    """In "get it under that", the limit stands in the reason."""
    return request.mapped(lambda p: None if re.fullmatch("under(?: that)?", p.text) else p)


def finish(draft: Draft) -> list[Step]:
    """A limit that is said for the sake of a mail is for all of its files together."""
    values, text = draft.values, draft.request.text
    found = endings_of(draft)
    if found and found.isdisjoint(endings(["images", "pdf"])):
        raise NotYet("picture")
    if not values.keys() & {"size", "width", "height", "percent"}:
        values |= _limit_in_a_reason(draft)
    is_for_a_mail = re.search("메일|mail", text) and not re.search("each|[장개]당|각각|씩", text)
    limit = "total_size" if values.pop("together", False) or is_for_a_mail else "max_size"
    if size := values.pop("size", ""):
        number, unit = re.findall(r"([\d.]+) ?(.)", size.lower())[0]
        values[limit] = number + ("MB" if unit in "m메" else "KB")
    values |= {key: int(values[key]) for key in values.keys() & {"width", "height", "percent"}}
    if re.search("thumbnail|썸네일", text) and not values.keys() & {"width", "height", "percent"}:
        values["width"] = _THUMBNAIL
    if "output" in values and [entry.kind for entry in draft.chosen()] == ["file"]:
        settle_output(draft, found.pop())
    elif folder := values.pop("folder", "") + values.pop("output", ""):
        values["out_dir"] = folder
    return [draft.step("shrink")]


def _limit_in_a_reason(draft: Draft) -> Values:
    """A figure there is the goal if something is said to want it. Any other is how they are now."""
    for reason in draft.request.all("why"):
        for option in speeches()["shrink"].options if re.search(_IS_WANTED, reason.text) else ():
            found = re.search(option.pattern, reason.text, re.IGNORECASE)
            if found and found.lastindex:
                draft.borne_out.add(reason.text)
                return dict.fromkeys(option.values, found[found.lastindex])
    return {}
