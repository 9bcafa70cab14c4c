"""The facts of one document, by the words that a person has for them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from sayso.documents.facts.cells import Grid, grids_of
from sayso.documents.facts.grids import Pair, Rank, Wanted, pairs_of
from sayso.documents.facts.labels import (
    ITEMS,
    key_of,
    label_of,
    meanings,
    party_of,
    party_word,
    spellings,
)
from sayso.documents.facts.model import Fact, Facts
from sayso.documents.facts.values import Kind, bare, date_order, values_of
from sayso.documents.model import DOUBTFUL, Document
from sayso.documents.tables.units import currency_in, parted

_UNREAD = ("\ufffd", DOUBTFUL)  # one letter in doubt makes its whole value unknown
_NAMES = (spellings("상호") | spellings("company"), spellings("성명") | spellings("name"))
_OTHER_PARTY = spellings("거래처")
_CURRENCY_LABELS = {"currency", "통화"}
_LONGEST_VALUE = 200


def labelled_facts(document: Document, names: Sequence[str]) -> Facts:
    """The value of each label in `names`, such as `합계금액` or `공급자.상호`."""
    grids = grids_of(document.blocks)
    asked = {name: _parts(name) for name in names}
    wanted = {key for _, label in asked.values() for key in label_of(label).keys[:1]}
    blocks = {key_of(block) for block, _ in asked.values() if not party_of(key_of(block))} - {""}
    pairs = list(pairs_of(grids, Wanted(wanted, blocks)))
    scanned = {
        loss.location.rpartition(": ")[2] for loss in document.losses if loss.rule_id == "loss.ocr"
    }
    has_formulas = any(loss.rule_id == "loss.formula_value" for loss in document.losses)
    stated = {currency_in(one.text) for one in pairs if _CURRENCY_LABELS & {*one.label.keys}}
    currency = stated.pop() if len(stated) == 1 else ""
    facts: Facts = {}
    for name, (block, label) in asked.items():
        meant = _meant(pairs, block, label)
        is_formula = has_formulas and any(pair.text.startswith("=") for pair in meant)
        found = [] if is_formula else _facts(meant, block, label, grids, currency)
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
        pairs = [pair for pair in pairs if _is_in(pair, key_of(block), label.keys[0])]
    fitting = [found for found in _tiers(pairs, name, in_block=bool(block)) if found]
    for rank in Rank:
        for tier in fitting:
            if ranked := [pair for pair in tier if pair.rank == rank]:
                return [] if not block and _is_one_side(ranked, label.keys[0]) else ranked
    return []


def _is_one_side(pairs: list[Pair], key: str) -> bool:
    """Where only `Bill To` has a label, that is no more the 거래처 than the firm at the top is."""
    is_broad = key in _OTHER_PARTY or key in _NAMES[0]
    return is_broad and all(p.label.is_party and p.label.party == "customer" for p in pairs)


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
    is_another = pair.heading.has_name and not _NAMES[0].isdisjoint(pair.label.keys)
    return pair.label.party or ("" if is_another else pair.heading.party)


def _is_in(pair: Pair, block: str, key: str) -> bool:
    if party := party_of(block):
        is_either = key in _OTHER_PARTY and pair.label.keys[0] in _OTHER_PARTY
        return _party(pair) == party or is_either
    return block in pair.heading.key


def _facts(pairs: list[Pair], block: str, name: str, grids: list[Grid], stated: str) -> list[Fact]:
    """`stated` is the currency that the document gives for all its amounts."""
    facts: dict[object, Fact] = {}
    parties = {_party(pair) for pair in pairs}
    for pair in pairs:
        kind = label_of(name).kind if pair.label.kind == "any" else pair.label.kind
        if any(mark in pair.text for mark in _UNREAD) or len(pair.text) > _LONGEST_VALUE:
            return []
        values = values_of(pair.text, kind)
        if len(values) > 1:
            text = "\n".join(cell.text for grid in grids for cell in grid.cells)
            values = values_of(pair.text, kind, date_order(text))
        label = choice = _written(pair.written)
        if pair.heading.key and not pair.label.party and (block or len(parties) > 1):
            label = choice = f"{pair.heading.written}.{label}"
        if _party(pair) and len(parties) > 1:
            choice = f"{party_word(_party(pair), in_english=name.isascii())}.{name}"
        for value in values:
            same = "".join(value.split()) if isinstance(value, str) else value
            currency = _currency(pair, kind, stated) if isinstance(value, int | Decimal) else ""
            facts.setdefault(same, Fact(value, label, pair.place, choice=choice, currency=currency))
    # Where one party's is blank, the other's is not the only one that may be meant.
    is_one_sided = parties - {"", *(_party(pair) for pair in pairs if bare(pair.text))}
    return [] if is_one_sided and len(facts) == 1 else list(facts.values())


def _currency(pair: Pair, kind: Kind, stated: str) -> str:
    unit = parted(pair.written.strip(":： "))[1]
    if unit and unit.scale > 1:
        return unit.written
    own = currency_in(pair.text) or (unit.currency if unit else "")
    if own == "$" and stated.endswith("D"):  # the dollars of Canada, Australia and others
        return stated
    return own or (stated if kind == "amount" and pair.label.keys[0] not in ITEMS else "")


def _written(label: str) -> str:
    label = " ".join(re.sub(rf"^[^\w(]+|[:：.\s]+$|{DOUBTFUL}", "", label).split())
    return re.sub(r"(?<=[가-힣]) (?=[가-힣(])", "", label)
