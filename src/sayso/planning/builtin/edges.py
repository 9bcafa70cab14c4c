"""Where a phrase begins and ends, when the tagger missed that by a little."""

import re

from msgspec import structs

from sayso.commands.framework.request import Phrase
from sayso.contract.language import final_consonant
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.lexicon import cue

# For a role, the small words at an edge that belong to the sentence.
_NO_PART_OF_IT = {
    "to": r"^inside (?=[A-Z])",
    "file": r" 하나$",
    "fact": r" (?:of|for|from)$",
    "has": r"^(?:the|an?) (?=\S+( \S+)?$)",
}


def recut(phrase: Phrase) -> Phrase:
    """With the edge that the tagger missed by a syllable or a small word."""
    around = f"{phrase.before}□{phrase.text.lower()}□{phrase.after}"
    if phrase.role in ("to", "in") and lexicon.has("adverb_as_name", around):
        return phrase.saying(f'"{phrase.text}"')
    if phrase.role and (extra := cue("overrun").search(f"{phrase.text}□{phrase.after}")):
        text = phrase.text[: extra.start()]
        return recut(structs.replace(phrase, text=text, after=extra[0] + phrase.after))
    return (_longer(phrase, around) or _shorter(phrase) or phrase) if phrase.role else phrase


def _longer(phrase: Phrase, around: str) -> Phrase | None:
    role, text, after = phrase.role, phrase.text, phrase.after
    if role == "how" and (rest := cue("rest_of_manner").search(f"{text}□{after}")):
        return structs.replace(phrase, text=text + rest[0], after=after[len(rest[0]) :])
    if role == "wrong" and re.fullmatch(r"별로\W*", after):
        return phrase.saying(text + "별").as_role("how")
    is_open = text.count("(") > text.count(")") and after.startswith(")")
    if is_open or (role == "to" and after.startswith("별 폴더")):
        return structs.replace(phrase, text=text + after[0], after=after[1:])
    if re.match("[가-힣]", after) and _is_a_cut_kind(phrase):
        return phrase.saying(text + after[0])
    if role == "fact" and (end := cue("end_of_label").search(around)):
        return phrase.saying(f"{text} {end[1]}")
    return None


def _shorter(phrase: Phrase) -> Phrase | None:
    role, text = phrase.role, phrase.text
    if role == "to" and text.endswith(" folder") and phrase.before.endswith("a new "):
        return structs.replace(phrase, text=text[:-7], after=f" folder{phrase.after}")
    if role == "to" and (form := re.fullmatch(r"(\w{3,4}) form(?:at)?", text)):
        return phrase.saying(form[1]) if lexicon.kind_of(form[1]) else None
    if role in ("new", "to", "fact", "by", "has") and _ends_in_a_particle(phrase):
        return phrase.saying(text[:-1])
    if role in _NO_PART_OF_IT and not phrase.is_quoted:
        return phrase.saying(re.sub(_NO_PART_OF_IT[role], "", text))
    return None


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
