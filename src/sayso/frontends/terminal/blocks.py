"""A result's blocks, as the terminal shows them."""

from collections.abc import Iterable
from typing import assert_never

from rich.console import Console
from rich.text import Text

from sayso.contract.blocks import (
    Block,
    Differences,
    Document,
    Message,
    Table,
    difference_text,
    table_text,
)
from sayso.contract.screen import printable

_COLOURS = {"added": "green", "removed": "red"}


def show_blocks(console: Console, blocks: Iterable[Block]) -> None:
    """Lines stay whole, to be copied."""
    for block in blocks:
        if text := _styled(block):
            console.print(text, soft_wrap=True)


def _styled(block: Block) -> Text:
    match block:
        case Message():
            return Text(printable(block.text), "dim" if block.quiet else "")
        case Table():
            text = Text(printable(table_text(block, header=True)))
            if not block.outline:
                text.stylize("dim", 0, text.plain.find("\n"))
            return text
        case Document():
            return Text(printable(block.text))
        case Differences():
            return Text("\n").join(
                Text(difference_text(item), _COLOURS.get(item.rule_id.rpartition("_")[2], ""))
                for item in block.findings
            )
        case _:
            assert_never(block)
