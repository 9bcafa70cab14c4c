"""`--dated`: periods and ranks by another date than that of the last change."""

from collections.abc import Mapping
from datetime import date, datetime, time

from sayso.commands.facts.files import facts_of
from sayso.commands.facts.reporting import notice_doubts
from sayso.commands.framework.context import Context
from sayso.contract.language import tr
from sayso.documents.facts.model import printed
from sayso.documents.facts.values import values_of
from sayso.workspace.entry import Entry


def moments(entries: list[Entry], name: str, context: Context) -> Mapping[str, float]:
    """The time that the fact `name` gives, by path. One without it is left out, and named."""
    found = {}
    for file in facts_of(entries, [name], context, depend=False):
        facts = file.facts[name]
        notice_doubts(file, context)
        if len(facts) != 1:
            continue
        value = facts[0].value
        days = [value] if isinstance(value, date) else values_of(printed(value), "date")
        if len(days) == 1 and isinstance(days[0], date):
            found[file.entry.path] = _seconds(days[0])
        else:
            said = tr(f"{name} is not one date: ", f"{name} 값을 날짜로 읽을 수 없습니다: ")
            context.view.notice("fact.missing", "warning", said + printed(value), file.entry.path)
    return found


def _seconds(day: date) -> float:
    moment = day if isinstance(day, datetime) else datetime.combine(day, time())
    try:
        return moment.timestamp()
    except (OSError, OverflowError, ValueError):  # Windows has no local time before 1970
        return (moment - datetime(1970, 1, 1)).total_seconds()
