"""Text that two formats break into paragraphs differently, as a PDF does at each page."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from itertools import accumulate, pairwise

from msgspec import structs

from sayso.documents.marks import LOWERED, RAISED
from sayso.tools.design_diff.content import Line
from sayso.tools.design_diff.sequences import common_blocks, gaps

_BULLET = re.compile(r"^\s*(?:#+|[-*•·▪◦●○■□❑❖◆➢✓])\s(?![\d,.]+$)")  # but `- 500` is a number
_SPACE = re.compile(r"(?<=\d)([\s|]+)(?=\d)|[\s|]+")
_POWER = re.compile(rf"(?<=\d)([{RAISED}{LOWERED}]+)")
_SCRIPT = re.compile(r"(?<!\d)[\^_]\(([^()]*)\)")
_SHORTEST_RUN = 3  # fewer equal letters in a row are chance


def solid(text: str) -> str:
    """Without spacing, but for that which keeps two numbers apart."""
    return _SPACE.sub(lambda found: " " if found[1] else "", text)


def unwrapped(line: Line) -> str:
    """What stays of a paragraph when a PDF is laid out anew."""
    return solid(line.text)


def bare(line: Line) -> str:
    """Also without what one format has and another may lack: bullets, `#`, a raised letter."""
    parts = _POWER.split(_SCRIPT.sub(r"\1", _BULLET.sub("", line.text)).replace("**", ""))
    parts[::2] = (unicodedata.normalize("NFKC", part) for part in parts[::2])
    return solid("".join(parts))


def reflowed(old: list[Line], new: list[Line]) -> tuple[list[Line], list[Line]]:
    """Both, with the lines joined that are one paragraph on the other side."""
    ours, theirs = [*map(bare, old)], [*map(bare, new)]
    joins: tuple[set[int], set[int]] = set(), set()
    for left, right in gaps(common_blocks(ours, theirs), len(old), len(new)):
        if left and right and len(left) + len(right) > 2:
            links = _links([ours[at] for at in left], [theirs[at] for at in right])
            for (a, b), (next_a, next_b) in pairwise(links):
                if b == next_b:
                    joins[0].update(left[a + 1 : next_a + 1])
                elif a == next_a:
                    joins[1].update(right[b + 1 : next_b + 1])
    return _joined(old, joins[0]), _joined(new, joins[1])


def _links(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The pairs of lines of which one is for a good part in the other."""
    old_ends, new_ends = (list(accumulate(map(len, side))) for side in (old, new))
    shared: Counter[tuple[int, int]] = Counter()
    for start, new_start, size in common_blocks("".join(old), "".join(new)):
        done = 0 if size >= _SHORTEST_RUN else size
        while done < size:
            a, b = bisect_right(old_ends, start + done), bisect_right(new_ends, new_start + done)
            reach = min(size, old_ends[a] - start, new_ends[b] - new_start)
            shared[a, b] += reach - done
            done = reach
    return [(a, b) for (a, b), count in shared.items() if 2 * count > min(len(old[a]), len(new[b]))]


def _joined(lines: list[Line], with_previous: set[int]) -> list[Line]:
    groups: list[list[Line]] = []
    for at, line in enumerate(lines):
        if at in with_previous:
            groups[-1].append(line)
        else:
            groups.append([line])
    return [structs.replace(g[0], text=" ".join(line.text for line in g)) for g in groups]
