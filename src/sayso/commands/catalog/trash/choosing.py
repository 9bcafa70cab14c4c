"""Which things in the trash a number, a name or a glob means."""

from sayso.commands.framework.context import Context
from sayso.commands.framework.words import quote
from sayso.commands.selection.wording import listed
from sayso.contract.errors import Missing, Refused, nearest
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.workspace.globs import is_glob, name_matcher
from sayso.workspace.names import folded, is_private, is_within, nfc
from sayso.workspace.trash import Trashed, trashed

_MOST_OFFERED = 9


def in_trash(context: Context, *, everywhere: bool) -> list[Trashed]:
    """What was removed in this folder or from it, newest first."""
    return [item for item in _recorded(context, everywhere) if context.view.entry(item.slot)]


def on_absent_drives(context: Context, *, everywhere: bool) -> list[Trashed]:
    return [item for item in _recorded(context, everywhere) if item.is_away]


def _recorded(context: Context, everywhere: bool) -> list[Trashed]:
    view = context.view
    return [
        item
        for item in trashed()
        if (everywhere or _is_from_here(item, context))
        and view.bounds.contains(item.path)
        and not (view.guarded and is_private(item.name))
    ]


def note_absent(context: Context, *, everywhere: bool) -> None:
    if away := on_absent_drives(context, everywhere=everywhere):
        message = tr(
            f"Left out, as their drive is not connected: {len(away):,} more in the trash.",
            f"드라이브가 연결되어 있지 않아 휴지통의 {len(away):,}개는 뺐습니다.",
        )
        context.view.notice("trash.absent", "warning", message, away[0].path)


def _is_from_here(item: Trashed, context: Context) -> bool:
    return is_within(item.path, context.scope) or is_within(item.cwd, context.scope)


def containing(text: str, items: list[Trashed], context: Context) -> list[Trashed]:
    """Those whose name holds `text` or fits it as a glob. With a slash, the path counts."""
    part, fits = folded(text), name_matcher([text])
    return [
        item
        for item in items
        if part in folded(context.label(item.path) if "/" in text else item.name) or fits(item.name)
    ]


def choose(names: list[str], context: Context, *, everywhere: bool) -> set[Trashed]:
    """A number means the same item in every list, so it needs no `everywhere`."""
    reachable = in_trash(context, everywhere=True)
    numbers = {str(item.id): item for item in reachable}
    items = [item for item in reachable if everywhere or _is_from_here(item, context)]
    return {item for typed in names for item in _meant(typed, items, numbers, context)}


def _meant(
    typed: str, items: list[Trashed], numbers: dict[str, Trashed], context: Context
) -> list[Trashed]:
    """Of several versions of one path, a name or a glob means the latest, and `*` all."""
    latest = list({item.path: item for item in reversed(items)}.values())
    named = _named(typed.rstrip("/"), latest, context)
    if numbered := numbers.get(typed.removeprefix("#")):
        if others := [item for item in named if item != numbered]:
            raise _number_or_name(typed, numbered, others[0], context)
        return [numbered]
    fits = name_matcher([typed])
    found = named or (items if typed == "*" else [item for item in latest if fits(item.name)])
    if len(found) > 1 and (named or not is_glob(typed)):
        raise _ambiguous(typed, found, context)
    if not found and any(fits(i.name) for i in on_absent_drives(context, everywhere=True)):
        raise Refused(
            tr(
                f"It is in the trash of a drive that is not connected: {typed}",
                f"연결되어 있지 않은 드라이브의 휴지통에 있습니다: {typed}",
            ),
            tr("Connect it and try again.", "연결한 뒤 다시 시도하세요."),
            rule_id="trash.absent",
        )
    if not found:
        message = tr(f"Not in sayso's trash: {typed}", f"sayso 휴지통에 없습니다: {typed}")
        near = [] if is_glob(typed) else nearest(typed, {item.name for item in latest})
        look = tr("`trash list` shows what is there.", "`trash list`로 확인하세요.")
        raise Missing(
            message, typed, near, suggestion="" if near else look, offers=[offer_to_list()]
        )
    return found


def _named(typed: str, items: list[Trashed], context: Context) -> list[Trashed]:
    """The exact spelling wins over one in another case or composition."""
    show, wanted = context.view.bounds.show, folded(typed)
    spellings = {item: (item.name, context.label(item.path), show(item.path)) for item in items}
    exact = [item for item in items if typed in spellings[item]]
    return exact or [item for item in items if wanted in map(folded, spellings[item])]


def offer_to_list() -> Offer:
    return Offer(tr("Show what is in the trash", "휴지통에 있는 것 보기"), "trash list")


def _offer_to_restore(item: Trashed, context: Context) -> Offer:
    label = nfc(context.label(item.path))
    return Offer(tr(f"Restore {label}", f"되살리기: {label}"), f'trash restore "#{item.id}"')


def _number_or_name(typed: str, numbered: Trashed, named: Trashed, context: Context) -> Refused:
    label = nfc(context.label(numbered.path))
    message = tr(
        f"In sayso's trash, {typed} is both a name and the number of {label}.",
        f"sayso 휴지통에 그 이름인 것도 있고, 그 번호인 것({label})도 있습니다: {typed}",
    )
    number = numbered.id if typed.startswith("#") else f'"#{numbered.id}"'
    path = quote(context.view.bounds.show(named.path))
    remedy = tr(
        f"For the name: `trash restore {path}`. For {label}: `trash restore {number}`.",
        f"이름이라면 `trash restore {path}`, 번호라면 `trash restore {number}`",
    )
    offers = [_offer_to_restore(item, context) for item in (named, numbered)]
    return Refused(message, remedy, rule_id="trash.ambiguous", offers=offers)


def _ambiguous(typed: str, items: list[Trashed], context: Context) -> Missing:
    items = sorted(items, key=lambda item: -item.id)
    which = listed([f"#{item.id} {nfc(context.label(item.path))}" for item in items], _MOST_OFFERED)
    message = tr(
        f"Several in sayso's trash are called {typed}: {which}",
        f"sayso 휴지통에 같은 이름이 여럿 있습니다: {which}",
    )
    paths = (context.view.bounds.show(item.path) for item in items[:_MOST_OFFERED])
    example = f'trash restore "#{items[0].id}"'
    remedy = tr(f"Give its number: `{example}`", f"번호로 고르세요: `{example}`")
    offers = [_offer_to_restore(item, context) for item in items[:_MOST_OFFERED]]
    return Missing(
        message, typed, paths, suggestion=remedy, rule_id="trash.ambiguous", offers=offers
    )
