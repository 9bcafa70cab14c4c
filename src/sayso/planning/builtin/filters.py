"""The spans that narrow a selection, as its values."""

import os
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.conditions import condition, rank
from sayso.planning.builtin.grounding import check_local, ground
from sayso.planning.builtin.labels import AMOUNT_ROLES, CHANGING, FILTER_ROLES
from sayso.planning.builtin.matching import name_patterns
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene, Values
from sayso.planning.builtin.vocabulary import ABOUT_NAMES, kind_of, literal
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, is_within, split_extension

_NAME_ROLES = ("part", "starts", "ends", "named")
_EITHER = re.compile(r"\bor\b|거나|또는|이나 ")
_NOT_BEFORE = re.compile(
    r"(?:\bnot|n't|\b(?:do|does|is|are)nt)"
    r" (?:end|start|begin|match|contain|have|named|called|mention|say)\w*"
    r"(?: (?:in|with|the|pattern|word|string))* \W?$"
)
_NOTS = ["not", "n't", "nt"]
_LACKS = re.compile(
    r"(?:that |which )?(?:do(?:es)? ?n[o']?t contain|without|not containing)"
    r""" (?:the (?:word|text|string) |(?=["']|[A-Z]+$))["']?([^"']+)["']?"""
    r"""|(?:내용|본문)에 ["']?(.+?)["']?(?:[이가]|이?라는 \S+)? (?:없는|안 들어간)"""
)
_HOLDING = r"□ (?:that |which )?(?:contain|hold|ha[sv]|with)|(?:있는|든|없는) □"
_ALWAYS_HIDDEN = (".swp", ".swo")
_TOP_FEW = 10
_MAX_NAMES_TRANSLATED = 500


def narrow(scene: Scene, values: Values, count: int | None) -> None:
    """Add the clause's conditions to `values`, which say where to look."""
    earlier = dict(values)
    for key, value in _conditions(scene, values, count):
        if key in values and isinstance(value, list) and key not in earlier:
            value = [*dict.fromkeys(values[key] + value)]
        elif values.get(key, value) != value:
            scene.doubts.append(scene.clause.text)
        values[key] = value
    if things := _things(scene, values):
        values["type"] = things
    _check_alternatives(scene)


def _conditions(scene: Scene, values: Values, count: int | None) -> Iterator[tuple[str, Any]]:
    amounts = scene.take(*AMOUNT_ROLES)
    scene.accounted += [
        "but" for pair in pairwise(amounts) if pair[0].gap_to(pair[1]).strip(" ,") == "but"
    ]
    for span in amounts + scene.take("top"):
        others = " ".join(other.text for other in amounts if other is not span)
        if (
            understood := _ranking(scene, span, count)
            if span.role == "top"
            else condition(span, others)
        ):
            yield from understood.items()
        else:
            scene.doubts.append(span.text)
    for span in scene.take("kind"):
        kind = kind_of(span.plain, any_extension=True) or span.plain
        yield "kind", [kind]
        if kind in _ALWAYS_HIDDEN:
            yield "hidden", True
    if spans := scene.take(*_NAME_ROLES):
        patterns = _name_patterns(scene, spans, values)
        negated = bool(_NOT_BEFORE.search(spans[0].before)) and not scene.clause.all("except")
        scene.accounted += _NOTS * negated
        yield "except" if negated else "name", patterns
        if spans[0].role == "part" and any(scene.names.containing(f"\0~${folded(spans[0].plain)}")):
            yield "except", ["~$*"]  # Office's lock on an open file
        if any(pattern.startswith((".", "=.")) for pattern in patterns):
            yield "hidden", True
        if spans[0].role == "named" and not is_glob(spans[0].plain) and "recursive" not in values:
            # One folder cannot hold several files of one name, and yet it may be all that is meant.
            yield "recursive", True
            scene.doubts += scene.clause.texts("in") * _is_also_deeper(scene, spans[0])
    for span in scene.take("has"):
        negated = bool(_NOT_BEFORE.search(span.before))
        scene.accounted += _NOTS * negated
        yield "lacks" if negated else "contains", [span.plain]
    for span in scene.clause.all("if"):
        if lacking := _LACKS.fullmatch(span.text):
            scene.used.add(span.start)
            yield "lacks", [lacking[1] or lacking[2]]
    for span in scene.take("except"):
        yield exception(scene, span)
    for span in scene.take("empty"):
        yield "empty", not re.search("non|not|않|안 ?[비빈]|아닌", span.text.lower())


def _is_also_deeper(scene: Scene, name: Span) -> bool:
    folders = {*map(os.path.dirname, scene.names.called(folded(name.plain)))}
    deeper = (f for f in folders for place in scene.places if f != place and is_within(f, place))
    return scene.clause.intent in CHANGING and not folders.isdisjoint(scene.places) and any(deeper)


def _ranking(scene: Scene, span: Span, count: int | None) -> Values | None:
    """ "The big files" is no bound for a change, but a look may show the top few."""
    return rank(span, count) or (rank(span, _TOP_FEW) if scene.only_looks else None)


def _things(scene: Scene, values: Values) -> str | None:
    clause = scene.clause
    if clause.all("dirs") and clause.all("kind", "has") and clause.says(_HOLDING):
        scene.doubts += clause.texts("dirs")  # folders are not picked by what is in them
    if (
        scene.take("both")
        or (clause.all("dirs") and clause.says(r"files? (?:and|or) □|파일[이과랑]+ □"))
        or (scene.take("dirs") and clause.all("kind"))
    ):
        return "all"
    if clause.all("dirs") or clause.says(r"□ \W? ?(?:directories|folders)\b"):
        return "folders"
    if "type" in values or "kind" in values:
        return None
    if clause.says(r"\bfiles?\b|파일"):
        return "files"
    by_name_alone = values.keys() <= {
        "paths",
        "except",
        "except_kind",
        "name",
        "recursive",
        "hidden",
    }
    return "all" if clause.all("all") and by_name_alone else None


def _check_alternatives(scene: Scene) -> None:
    """Conditions of two sorts always all apply. Joined by "or", they would mean something else."""
    spans = scene.clause.all(*(role for role in FILTER_ROLES if role not in ("dirs", "both")))
    for first, second in pairwise(spans):
        sorts = {"name" if span.role in _NAME_ROLES else span.role for span in (first, second)}
        if _EITHER.search(first.gap_to(second)) and (len(sorts) > 1 or sorts == {"has"}):
            scene.doubts.append(first.request[first.start : second.end])


def _name_patterns(scene: Scene, spans: list[Span], values: Values) -> list[str]:
    """Patterns, of which a name must fit one."""
    between = spans[0].gap_to(spans[-1])
    is_list = _EITHER.search(between) or (
        len({span.role for span in spans}) == 1 and re.search(r",|and|[랑와과나및] |하고", between)
    )
    if len(spans) == 1 or is_list:
        if re.search(r"\bboth\b|(?:둘 ?다|모두) ?(?:들어|포함)|동시에", scene.clause.text):
            scene.doubts.append(between)
        return [pattern for span in spans for pattern in _patterns(scene, span, values)]
    if all(span.role == "part" for span in spans):
        return _translated(scene, " ".join(span.plain for span in spans), values)
    # "starts with A and ends in B" is one pattern.
    order = sorted(spans, key=lambda span: {"starts": 0, "ends": 2}.get(span.role, 1))
    middle = "*" * (order[0].role != "starts") + "*".join(span.plain.strip("*") for span in order)
    return [middle + end for end in (("", ".*") if order[-1].role == "ends" else ("*",))]


def _patterns(scene: Scene, span: Span, values: Values) -> list[str]:
    text = literal(span.plain).removesuffix("'s")
    check_local(text)
    if span.role == "starts":
        return [text.rstrip("*") + "*"]
    if span.role == "ends":
        ending = "*" + text.lstrip("*")
        return [ending] if "." in text or text.endswith("~") else [ending, ending + ".*"]
    if is_glob(text) or (span.role == "named" and split_extension(text)[1]):
        return [text]
    if span.role == "named":
        return ["=" + text if text[0] == "." or scene.names.has(folded(text)) else text + ".*"]
    if scene.removes and not scene.clause.says(ABOUT_NAMES) and _is_inside_a_word(scene, text):
        scene.doubts.append(text)  # "the core files" may not mean `score.txt`
    return _translated(scene, text, values)


def _is_inside_a_word(scene: Scene, text: str) -> bool:
    word = re.escape(folded(text))
    inside = re.compile(rf"[a-z]{word}|{word}[a-rt-z]|^{word}$")
    names = (folded(os.path.basename(path)) for path in scene.names.containing(folded(text)))
    return text.isascii() and any(map(inside.search, names))


def _translated(scene: Scene, text: str, values: Values) -> list[str]:
    """Patterns for names that hold `text`, or else its words in any order or language."""
    tops = [scene.paths.resolve(label) for label in values["paths"]]
    deep = values.get("recursive", scene.clause.intent in ("find", "count", "grep"))

    def is_in_scope(folder: str) -> bool:
        return folder in tops or (deep and any(is_within(folder, top) for top in tops))

    found = scene.names.containing(folded(text))
    if len(text) < 2 or any(is_in_scope(os.path.dirname(path)) for path in found):
        return [f"*{text}*"]
    listings = scene.names.listings.items()
    names = (name for folder, listing in listings if is_in_scope(folder) for name in listing.names)
    return name_patterns(text, list(islice(names, _MAX_NAMES_TRANSLATED)), scene.names)


def exception(scene: Scene, span: Span) -> tuple[str, list[str]]:
    text = literal(span.plain).removesuffix(" one")
    if (
        "|" in text
        or pointer(text) == "here"
        or (span.before.endswith("but not in ") and not _is_in_the_place(scene, text))
    ):
        scene.doubts.append(text)  # a regular expression, no name, or two folders compared
    if is_glob(text) or not text.strip():
        return "except", [text if text.strip() else "* *"]
    if re.search(r"(?:내용|본문)에 \W?$", span.before):
        return "lacks", [text]
    about_names = re.search(ABOUT_NAMES, span.before[-20:] + span.after[:8])
    if (kind := kind_of(text)) and not (scene.names.has(folded(text)) or about_names):
        return "except_kind", [kind]
    is_word = not split_extension(text)[1] and "/" not in text
    if (
        is_word
        and scene.clause.all("has")
        and not about_names
        and not scene.names.has(folded(text))
    ):
        scene.doubts.append(text)  # a word inside the files, perhaps
    if is_word and (about_names or any(scene.names.containing(folded(text)))):
        return "except", [text]
    if scene.names.has(folded(text)):
        return "except", [text]
    # What is to be left out must be found, or it would not be left out.
    paths = ground(scene, span, many=True)
    return "except", [scene.paths.view.bounds.show(path) for path in paths]


def _is_in_the_place(scene: Scene, name: str) -> bool:
    found = scene.matching(os.path.basename(name.rstrip("/")))
    places = scene.places or [scene.paths.cwd]
    return any(is_within(match.path, place) for match in found for place in places)
