"""Long results, a page at a time."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from sayso.contract.blocks import Block, Message
from sayso.contract.language import tr
from sayso.contract.offers import Offer

Item = TypeVar("Item")


class More(NamedTuple):
    """What a result that is cut off ends with. Both are empty for one that is whole."""

    blocks: list[Block]
    offers: list[Offer]


def window(items: Sequence[Item], limit: int, offset: int) -> tuple[Sequence[Item], More]:
    """The items to show, and the way to those that are left."""
    shown = items[offset : offset + limit if limit else None]
    end, total = offset + len(shown), len(items)
    if end >= total:
        return shown, More([], [])
    span = f"{offset + 1:,}-{end:,}"
    return shown, more_after(end, tr(f"{span} of {total:,}", f"전체 {total:,} 중 {span}"))


def more_after(end: int, position: str) -> More:
    """For a result that stops after `end` items. `position` says which ones it shows."""
    hint = tr(f"For more: --offset {end}, or --limit 0", f"더 보기: --offset {end}, --limit 0")
    offer = Offer(tr("Show more", "더 보기"), values={"offset": end})
    return More([Message(f"… {position}.", hint, quiet=True)], [offer])
