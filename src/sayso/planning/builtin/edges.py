"""Where a phrase begins and ends, when the tagger missed that by a little."""

import re

from msgspec import structs

from sayso.commands.framework.request import Phrase
from sayso.contract.language import final_consonant
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.lexicon import cue


def recut(phrase: Phrase) -> Phrase:
    """With the edge that the tagger missed by a syllable or a small word."""
    around = f"{phrase.before}□{phrase.text.lower()}□{phrase.after}"
    if phrase.role in ("to", "in") and lexicon.has("adverb_as_name", around):
        return phrase.saying(f'"{phrase.text}"')
    if phrase.role and (extra := cue("overrun").search(f"{phrase.text}□{phrase.after}")):
        text = phrase.text[: extra.start()]
        return recut(structs.replace(phrase, text=text, after=extra[0] + phrase.after))
    if phrase.role == "to" and phrase.text.endswith(" folder") and phrase.before.endswith("a new "):
        return structs.replace(phrase, text=phrase.text[:-7], after=f" folder{phrase.after}")
    if phrase.role == "how" and (
        rest := cue("rest_of_manner").search(f"{phrase.text}□{phrase.after}")
    ):
        text, after = phrase.text + rest[0], phrase.after[len(rest[0]) :]
        return structs.replace(phrase, text=text, after=after)
    if phrase.role == "wrong" and re.fullmatch(r"별로\W*", phrase.after):
        return phrase.saying(phrase.text + "별").as_role("how")
    is_open = phrase.text.count("(") > phrase.text.count(")") and phrase.after.startswith(")")
    if phrase.role and (is_open or (phrase.role == "to" and phrase.after.startswith("별 폴더"))):
        return structs.replace(phrase, text=phrase.text + phrase.after[0], after=phrase.after[1:])
    if phrase.role == "to" and (form := re.fullmatch(r"(\w{3,4}) form(?:at)?", phrase.text)):
        return phrase.saying(form[1]) if lexicon.kind_of(form[1]) else phrase
    if phrase.role == "file" and phrase.text.endswith(" 하나"):
        return phrase.saying(phrase.text.removesuffix(" 하나"))
    if phrase.role and re.match("[가-힣]", phrase.after) and _is_a_cut_kind(phrase):
        return phrase.saying(phrase.text + phrase.after[0])
    if phrase.role in ("new", "to", "fact", "by", "has") and _ends_in_a_particle(phrase):
        return phrase.saying(phrase.text[:-1])
    if phrase.role == "fact" and (label := re.fullmatch("(.+) (?:of|for|from)", phrase.text)):
        return phrase.saying(label[1])
    if phrase.role == "fact" and (end := cue("end_of_label").search(around)):
        return phrase.saying(f"{phrase.text} {end[1]}")
    if phrase.role == "has" and not phrase.is_quoted:
        return phrase.saying(re.sub(r"^(?:the|an?) (?=\S+( \S+)?$)", "", phrase.text))
    return phrase


def _is_a_cut_kind(phrase: Phrase) -> bool:
    """Whether the tagger took the last syllable of a kind of file for a particle."""
    return not lexicon.kind_of(phrase.text) and bool(lexicon.kind_of(phrase.text + phrase.after[0]))


def _ends_in_a_particle(phrase: Phrase) -> bool:
    """After a consonant, 이, 이랑 and 이라는 are particles, but for a few nouns."""
    stem = phrase.text.removesuffix("이")
    is_cut = stem not in ("", phrase.text) and re.match(
        "랑|라| (?:들어|나오|있|적[힌혀]|포함)", phrase.after
    )
    return bool(is_cut and final_consonant(stem)) and not lexicon.has("ends_in_i", phrase.text)
