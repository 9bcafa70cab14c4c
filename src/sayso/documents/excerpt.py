"""Some of a document's pages or slides, or one of its sheets."""

import re
from collections.abc import Iterable, Iterator

from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.documents.model import Block, ReadOptions, Section
from sayso.workspace.names import folded

_TO_THE_END = 10**9
_SPAN = re.compile(r"([0-9]{1,9})(?:([-~–])([0-9]{0,9}))?")


def page_ranges(text: str) -> tuple[range, ...]:
    """`1,4-6` or `10-`."""
    spans = []
    for part in filter(None, re.sub(r"\s*([-~–,])\s*", r"\1", text.strip()).split(",")):
        found = _SPAN.fullmatch(part)
        last = found and (found[3] or (_TO_THE_END if found[2] else found[1]))
        if not (found and last and 0 < int(found[1]) <= int(last)):
            raise UsageError(
                tr(f"These are not page numbers: {text}", f"쪽 번호가 올바르지 않습니다: {text}"),
                tr("Write them as 2, 1,4-6 or 10-.", "2 또는 1,4-6 또는 10-처럼 쓰세요."),
            )
        spans.append(range(int(found[1]), int(last) + 1))
    return tuple(spans)


def excerpt(blocks: Iterable[Block], options: ReadOptions, sheet: str = "") -> Iterator[Block]:
    """The sections that are asked for. Nothing is read past the last of them."""
    if not (options.pages or sheet):
        yield from blocks
        return
    last = max((span[-1] for span in options.pages), default=_TO_THE_END)
    passed, is_wanted, has_begun = [], False, False
    for block in blocks:
        if isinstance(block, Section):
            if has_begun and (sheet or block.number > last):
                return
            is_wanted = options.wants(block.number) and _is_named(block, sheet)
            has_begun |= is_wanted
            passed.append(block)
        if is_wanted:
            yield block
    if not has_begun:
        raise _absent(passed, sheet)


def _is_named(section: Section, sheet: str) -> bool:
    return not sheet or folded(sheet).strip() == folded(section.title).strip()


def _absent(sections: list[Section], sheet: str) -> UsageError:
    message = (
        tr(f"The file has no such sheet: {sheet}", f"그런 시트가 없습니다: {sheet}")
        if sheet
        else tr("The file has no such page or slide.", "그런 쪽이나 슬라이드가 없습니다.")
    )
    if names := ", ".join(section.title for section in sections if section.kind == "sheet"):
        return UsageError(message, tr(f"Its sheets: {names}", f"있는 시트: {names}"))
    if sections and not sheet:
        last = sections[-1].number
        return UsageError(message, tr(f"The last is {last}.", f"마지막 번호는 {last}입니다."))
    return UsageError(
        message,
        tr(
            "Try a lower number, or read it by lines with --offset and --limit.",
            "더 작은 번호를 쓰거나, --offset과 --limit으로 줄 단위로 읽으세요.",
        ),
    )
