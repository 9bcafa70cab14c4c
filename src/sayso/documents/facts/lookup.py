"""The facts of one document, by the words that a person has for them."""

import re
from collections.abc import Iterator, Sequence

from sayso.documents.facts.cells import Grid, grids_of
from sayso.documents.facts.grids import Pair, Rank, pairs_of
from sayso.documents.facts.labels import key_of, label_of, meanings, party_of, spellings
from sayso.documents.facts.model import Fact, Facts
from sayso.documents.facts.values import Kind, date_order, values_of
from sayso.documents.model import Document

_UNREAD = "\ufffd"  # a letter that could not be read, which makes its whole value unknown
_NAMES = (spellings("상호") | spellings("company"), spellings("성명") | spellings("name"))
_LONGEST_VALUE = 200


def labelled_facts(document: Document, names: Sequence[str]) -> Facts:
    """The value of each label in `names`, such as `합계금액` or `공급자.상호`."""
    grids = grids_of(document.blocks)
    asked = {name: _parts(name) for name in names}
    wanted = {key for _, label in asked.values() for key in label_of(label).keys[:1]}
    pairs = list(pairs_of(grids, wanted))
    scanned = {
        loss.location.rpartition(": ")[2] for loss in document.losses if loss.rule_id == "loss.ocr"
    }
    facts: Facts = {}
    for name, (block, label) in asked.items():
        found = _facts(_meant(pairs, block, label), label_of(label).kind, grids)
        facts[name] = [fact._replace(by_ocr=fact.place in scanned) for fact in found]
    return facts


def _parts(name: str) -> tuple[str, str]:
    """The block and the label. The dots of `P.O. No.` part nothing."""
    found = re.fullmatch(r"([^.]{2,}|[가-힣])\.([^.\s].+)", name)
    return (found[1], found[2]) if found else ("", name)


def _meant(pairs: list[Pair], block: str, name: str) -> list[Pair]:
    """The pairs that fit best. A label that is there but blank is not made up for by another."""
    label = label_of(name)
    if not label.keys:
        return []
    if block:
        pairs = [pair for pair in pairs if _is_in(pair, key_of(block))]
    fitting = [found for found in _tiers(pairs, name, in_block=bool(block)) if found]
    for rank in Rank:
        for tier in fitting:
            if ranked := [pair for pair in tier if pair.rank == rank]:
                return ranked
    return []


def _tiers(pairs: list[Pair], name: str, *, in_block: bool) -> Iterator[list[Pair]]:
    label = label_of(name)
    key = label.keys[0]
    if label.whole != key:
        yield [pair for pair in pairs if pair.label.whole == label.whole]
        # Another bracket makes another label.
        pairs = [pair for pair in pairs if pair.label.whole == pair.label.keys[0]]
    for keys in meanings(key):
        parties = set(map(party_of, keys)) - {""} if key not in keys or len(keys) > 1 else set()
        yield [
            pair
            for pair in pairs
            if not keys.isdisjoint(pair.label.keys)
            or (pair.label.is_party and pair.label.party in parties)
        ]
    if label.party:  # `공급자 상호`, or `vendor` alone
        own = [pair for pair in pairs if _party(pair) == label.party]
        for keys in _NAMES if label.is_party else [spellings(label.keys[-1])]:
            yield [pair for pair in own if not keys.isdisjoint(pair.label.keys)]
        if label.is_party or any(label.keys[-1] in keys for keys in _NAMES):
            yield [pair for pair in own if pair.label.is_party]
    elif in_block and any(key in keys for keys in _NAMES):
        yield [pair for pair in pairs if pair.label.is_party]


def _party(pair: Pair) -> str:
    return pair.label.party or pair.heading.party


def _is_in(pair: Pair, block: str) -> bool:
    if party := party_of(block):
        return _party(pair) == party
    return block in pair.heading.key


def _facts(pairs: list[Pair], asked: Kind, grids: list[Grid]) -> list[Fact]:
    facts: dict[object, Fact] = {}
    for pair in pairs:
        kind = asked if pair.label.kind == "any" else pair.label.kind
        if _UNREAD in pair.text or len(pair.text) > _LONGEST_VALUE:
            return []
        values = values_of(pair.text, kind)
        if len(values) > 1:
            text = "\n".join(cell.text for grid in grids for cell in grid.cells)
            values = values_of(pair.text, kind, date_order(text))
        for value in values:
            same = "".join(value.split()) if isinstance(value, str) else value
            facts.setdefault(same, Fact(value, _shown(pair), pair.place))
    # Where one party's is blank, the other's is not the only one that may be meant.
    parties = {_party(pair) for pair in pairs if pair.text}
    is_one_sided = any(_party(pair) not in ("", *parties) for pair in pairs)
    return [] if is_one_sided and len(facts) == 1 else list(facts.values())


def _shown(pair: Pair) -> str:
    written = " ".join(re.sub(r"^[^\w(]+|[:：.\s]+$", "", pair.written).split())
    written = re.sub(r"(?<=[가-힣]) (?=[가-힣(])", "", written)
    is_about_a_party = (
        pair.heading.party and not pair.label.party and pair.label.kind not in ("date", "amount")
    )
    return f"{pair.heading.written}.{written}" if is_about_a_party else written
