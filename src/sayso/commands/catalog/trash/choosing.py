"""Which things in the trash a number, a name or a glob means."""

from collections.abc import Iterator
from itertools import chain

from sayso.commands.framework.context import Context
from sayso.commands.framework.words import quote
from sayso.commands.selection.wording import listed
from sayso.contract.errors import Missing, Refused, nearest
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.workspace.globs import is_glob, name_matcher
from sayso.workspace.names import folded, is_private, is_within, lineage, nfc, split_path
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


def parts_of(items: list[Trashed], context: Context, depth: int = 0) -> Iterator[Trashed]:
    """What is inside those of `items` that are folders."""
    for item in items:
        if context.view.is_folder(item.slot):
            inside = sorted(context.view.walk(item.slot, depth=depth), key=lambda e: e.path)
            yield from (item.part(entry.path) for entry in inside)


def _numbered_part(typed: str, items: list[Trashed], context: Context) -> Trashed | None:
    """What `#12/drafts/a.txt` or `#12/` means. Only names that are there are followed."""
    number, slash, inside = typed.partition("/")
    found = next((item for item in items if slash and item.number == number), None)
    for name in filter(None, inside.split("/")):
        if not (found and context.view.is_folder(found.slot)):
            return None
        found = next((part for part in _held(found, context) if part.name == name), None)
    return found


def _held(folder: Trashed, context: Context) -> list[Trashed]:
    """Hidden things too, which `View.children` does not list in the trash."""
    view = context.view
    parts = (folder.part(entry.path) for entry in view.all_children(folder.slot))
    return [part for part in parts if not (view.guarded and is_private(part.name))]


def containing(text: str, items: list[Trashed], context: Context) -> list[Trashed]:
    """Those whose name holds `text` or fits it as a glob, also inside removed folders.

    With a slash, the path counts. `#12/` means what that folder holds.
    """
    if folder := _numbered_part(text, items, context):
        return list(parts_of([folder], context, depth=1))
    part, fits = folded(text), name_matcher([text])
    return [
        item
        for item in chain(items, parts_of(items, context))
        if part in folded(context.label(item.path) if "/" in text else item.name) or fits(item.name)
    ]


def choose(names: list[str], context: Context, *, everywhere: bool) -> set[Trashed]:
    """A number means the same item in every list, so it needs no `everywhere`."""
    reachable = in_trash(context, everywhere=True)
    numbers = {str(item.id): item for item in reachable}
    items = [item for item in reachable if everywhere or _is_from_here(item, context)]
    chosen = {item for typed in names for item in _meant(typed, items, numbers, context)}
    slots = {item.slot for item in chosen}  # a part comes back with its folder
    return {item for item in chosen if slots.isdisjoint(lineage(split_path(item.slot)[0]))}


def _meant(
    typed: str, items: list[Trashed], numbers: dict[str, Trashed], context: Context
) -> list[Trashed]:
    """Of several versions of one path, a name or a glob means the latest, and `*` all."""
    if part := _numbered_part(typed, list(numbers.values()), context):
        return list(_merging(part, context)) if typed.endswith("/") else [part]
    latest = _latest(items)
    named = _named(typed.rstrip("/"), latest, context)
    if numbered := numbers.get(typed.removeprefix("#")):
        if others := [item for item in named if item != numbered]:
            raise _number_or_name(typed, numbered, others[0], context)
        return [numbered]
    fits = name_matcher([typed])
    found = named or (items if typed == "*" else [item for item in latest if fits(item.name)])
    if not found:
        found = named = _named(typed.rstrip("/"), _latest([*parts_of(items, context)]), context)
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


def _merging(item: Trashed, context: Context) -> Iterator[Trashed]:
    """`item`, or what it holds if a folder of its name is there."""
    if context.view.is_folder(item.slot) and context.view.is_folder(item.path):
        for part in _held(item, context):
            yield from _merging(part, context)
    else:
        yield item


def offer_to_merge(chosen: set[Trashed], context: Context) -> list[Offer]:
    """For a removed folder whose place is taken, as it is once one of its files has come back."""
    is_folder = context.view.is_folder
    if len(chosen) != 1 or not all(is_folder(i.slot) and is_folder(i.path) for i in chosen):
        return []
    label = tr("Put its files into the folder that is there", "있는 폴더 안에 합쳐서 되살리기")
    return [Offer(label, values={"names": [f"{item.number}/" for item in chosen]})]


def _latest(items: list[Trashed]) -> list[Trashed]:
    return list({item.path: item for item in reversed(items)}.values())


def _named(typed: str, items: list[Trashed], context: Context) -> list[Trashed]:
    """The exact spelling wins over one in another case or composition."""
    show, wanted = context.view.bounds.show, folded(typed)
    spellings = {item: (item.name, context.label(item.path), show(item.path)) for item in items}
    exact = [item for item in items if typed in spellings[item]]
    return exact or [item for item in items if wanted in map(folded, spellings[item])]


def offer_to_list() -> Offer:
    return Offer(tr("Show what is in the trash", "휴지통에 있는 것 보기"), "trash list")


def _quoted(item: Trashed) -> str:
    """Always, as a shell would take `#` for a comment."""
    return '"' + item.number.replace('"', '""') + '"'


def _offer_to_restore(item: Trashed, context: Context) -> Offer:
    label = nfc(context.label(item.path))
    return Offer(tr(f"Restore {label}", f"되살리기: {label}"), f"trash restore {_quoted(item)}")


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
    which = listed(
        [f"{item.number} {nfc(context.label(item.path))}" for item in items], _MOST_OFFERED
    )
    message = tr(
        f"Several in sayso's trash are called {typed}: {which}",
        f"sayso 휴지통에 같은 이름이 여럿 있습니다: {which}",
    )
    paths = (context.view.bounds.show(item.path) for item in items[:_MOST_OFFERED])
    example = f"trash restore {_quoted(items[0])}"
    remedy = tr(f"Give its number: `{example}`", f"번호로 고르세요: `{example}`")
    offers = [_offer_to_restore(item, context) for item in items[:_MOST_OFFERED]]
    return Missing(
        message, typed, paths, suggestion=remedy, rule_id="trash.ambiguous", offers=offers
    )
