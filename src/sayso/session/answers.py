"""Which of a question's choices, or of a result's offers, a line in words picks."""

import re

from sayso.planning.builtin import lexicon
from sayso.planning.builtin.index import names_around, squashed
from sayso.planning.builtin.scorer import path_has, words_of
from sayso.planning.reading import Situation
from sayso.session.conversation import Topic

_NUMBER = re.compile(
    r"(?:no\.? ?|number |option |#)?(\d{1,2})(?: ?번(?:째)?)?"
    r"(?: ?(?:이?요|으?로\S*(?: \S+)?|거|please))?"
)
_LONGEST = 8  # words of an answer
_WAYS_ROUND = {
    "keep-both": r"둘 ?다|같이 ?[두둬]|both|rename",
    "skip": r"건너|스킵|빼고|skip",
    "replace": r"덮어|바꿔|바꾸|교체|overwrit|replac",
    "--append": r"덧붙|추가|끝에|append|\badd\b",
    "--recursive": r"하위|sub-?folder",
}


def kind_of_reply(line: str) -> str | None:
    """For a line that is no more than a yes, a no, thanks, a greeting, "more" or "both"."""
    return lexicon.whole("reply", line.strip(" .!?~^"))


def picked(topic: Topic, line: str, situation: Situation) -> int | None:
    """The number of the choice, counted from 1."""
    words, choices = line.lower().strip(" .!?~"), topic.choices
    if found := _NUMBER.fullmatch(words):
        # A stray number must not cost the plan that waits.
        return int(found[1]) if choices or topic.status == "waiting" else None
    if number := _by_its_label(topic, words):
        return number
    if topic.status != "asked" or not choices or len(words.split()) > _LONGEST:
        return None
    reply = kind_of_reply(line)
    if reply == "yes":
        return 1 if len(choices) == 1 else None
    fitting = [n for n, choice in enumerate(choices, 1) if _is_its_way(choice.line, words)]
    if not fitting and reply == "every" and len(choices[-1].paths) > 1:
        return len(choices)
    fitting = fitting or _by_name(topic, line, situation)
    if not fitting and (ordinal := lexicon.within("ordinal", words)) and len(words.split()) <= 4:
        return int(ordinal) or sum(len(choice.paths) < 2 for choice in choices)
    return fitting[0] if len(fitting) == 1 else None


def _by_its_label(topic: Topic, words: str) -> int | None:
    """The offered column or label (`금액`, `상호 → 공급자: …`) that is said by name."""
    said = {squashed(words), squashed(lexicon.cue("around_answer").sub("", words))} - {""}
    names = [choice.label.rpartition(" → ")[2].partition(": ")[0] for choice in topic.choices]
    fitting = [n for n, name in enumerate(names, 1) if squashed(name) in said]
    return fitting[0] if len(fitting) == 1 and topic.status != "asked" else None


def _is_its_way(line: str, words: str) -> bool:
    is_denied = re.search(r"지 ?[마말]|\b(?:don'?t|not|never)\b", words)
    return not is_denied and any(
        way in line and re.search(said, words) for way, said in _WAYS_ROUND.items()
    )


def _by_name(topic: Topic, line: str, situation: Situation) -> list[int]:
    """The choices whose path has each word that tells them apart. Other words must be idle."""
    paths = {
        n: choice.paths[0] for n, choice in enumerate(topic.choices, 1) if len(choice.paths) == 1
    }
    if not paths or lexicon.has("leaves_out", line):
        return []
    names = names_around(situation.bounds, situation.cwd)
    fitting, top = list(paths), situation.bounds.root or situation.cwd
    for word in words_of(lexicon.cue("around_answer").sub("", line), names):
        having = [number for number in fitting if path_has(word, paths[number], top)]
        if not having and not word.is_optional and not lexicon.has("idle_in_answer", word.text):
            return []
        fitting = having or fitting
    return fitting if len(fitting) < len(paths) or len(paths) == 1 else []
