import re

from sayso.commands.common.making_speech import names_a_table
from sayso.commands.facts.speech import date_format, fact_of, field, is_a_date
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Doubt, Draft, Finder, speeches
from sayso.commands.framework.step import Step

_PERIODS = {"year": "%Y", "month": "%Y-%m", "date": "%Y-%m-%d"}


def prepare(request: Request, finder: Finder) -> Request:
    """One table is divided into files, not sorted into folders."""
    names = request.all("file", "in", "part", "kind")
    is_one_table = len(names) == 1 and names_a_table(names[0], finder) and request.all("by")
    return (
        request.swapped(names[0], names[0].as_role("file")).as_verb("split")
        if is_one_table
        else request
    )


def finish(draft: Draft) -> list[Step]:
    """A date alone means a folder for each month, but a photo's a folder for each day."""
    values = draft.values
    if not (values.keys() & {"by", "time"} or draft.request.all("by") or _says_to_tidy(draft)):
        draft.doubts.append(Doubt("unknown", draft.request.phrases[-1].text.strip(" ,.")))
    facts = [fact_of(phrase.plain) for phrase in draft.request.all("by")]
    if "time" in values and (days := [f for f in facts if f.lower() in ("날짜", "일자", "date")]):
        facts, values["by"] = [fact for fact in facts if fact not in days], "date"
    facts += [values.pop("time")] if "time" in values else []
    way, like = values.pop("by", ""), date_format(draft)
    way = "month" if way == "date" and facts[-1:] != ["taken"] else way
    is_a_period = bool(like) or way in (*_PERIODS, "year/month")
    if is_a_period and not any(map(is_a_date, facts)) and (facts or like or "/" in way):
        facts.append("modified")
    if not facts:
        return [draft.step("organize", **({"by": way} if way else {}))]
    draft.doubts += [Doubt("unsupported", way)] if way and not is_a_period else []
    forms = ["%Y", "%m"] if "/" in way else [like or _PERIODS.get(way, "%Y-%m")]
    folders = [
        field(f, form) for f in dict.fromkeys(facts) for form in (forms if is_a_date(f) else [""])
    ]
    return [draft.step("organize", by="/".join(folders))]


def _says_to_tidy(draft: Draft) -> bool:
    """A complaint about a folder names no job, so tidying is only offered."""
    return bool(re.search(speeches()["organize"].words, draft.request.text))
