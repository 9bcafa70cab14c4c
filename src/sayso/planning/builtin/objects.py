"""Which files a clause is about, as the values of a selection."""

import os
import re
from typing import Any

import msgspec

from sayso.commands.context import Context
from sayso.commands.selection import Selection, select
from sayso.contract.language import tr
from sayso.planning.builtin.conditions import condition, rank
from sayso.planning.builtin.grounding import Want, check_local, folder_of, ground, plain
from sayso.planning.builtin.labels import CHANGING
from sayso.planning.builtin.matching import matches, name_patterns
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Scene, Unclear
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.vocabulary import kind_of, literal
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, split_extension

Values = dict[str, Any]

_FILTER_ROLES = (
    "kind", "part", "starts", "ends", "named", "has", "older", "newer", "during", "bigger",
    "smaller", "top", "empty", "dirs", "both", "except",
)  # fmt: skip
_PLURAL_AFTER = re.compile(
    r"""["']?\s*(?:(?:파일|폴더|것|문서)?들|files|folders|directories|ones)"""
)
_ABOUT_NAMES = re.compile(
    r"들어[가간]|포함|붙은|관련|이름|파일명|제목|name|contain|with|title|match|related"
)
_ONE_OF_A_KIND = re.compile(r"(?:\b(?:the|that|this|my)|(?<![가-힣])[그저]) $")
_SOURCE_WORDS = re.compile(r"원본|원래|original|source|old one")
_RESULT_WORDS = re.compile(
    r"사본|결과|[풀푼]|새|만든|변환|cop(?:y|ies)|duplicate|result|extracted|new|content|backup"
)
_ARCHIVE_WORDS = re.compile(r"압축 ?(?:파일|본|한)|zip|archive")
_MAX_NAMES_SCANNED = 2_000


def picked(scene: Scene, values: Values, **defaults: bool) -> list[str]:
    """The paths that a selection picks now."""
    context = Context(scene.paths.view, scene.paths.cwd, "planner", "")
    selection = msgspec.convert(values, Selection)
    return [entry.path for entry in select(selection, context, **defaults)]


def has_filters(values: Values) -> bool:
    return bool(values.keys() - {"paths", "recursive", "hidden"})


def place_of(scene: Scene, *roles: str) -> str | None:
    """The folder that the clause names. "Projects 안의 Apollo" and "Apollo in Projects" are one."""
    spans = scene.take(*roles or ["in"])
    named = [span for span in spans if pointer(plain(span)) != "here"] or spans[:1]
    if len(named) > 1 and re.match(r"\W*\w*\s*(?:,|and|or|랑|하고|와|과|및|나)\s", named[0].after):
        scene.doubts += [span.text for span in named[1:]]
        named = named[:1]
    place = None
    for span in reversed(named) if named and re.match(r"[ a-z]+ ", named[0].after) else named:
        place = folder_of(scene, span, place)
    return place


def _places(scene: Scene) -> list[str]:
    spans = scene.clause.all("in")
    between = spans[0].request[spans[0].end : spans[1].start] if len(spans) > 1 else ""
    if re.search(r",|\b(?:and|or)\b|랑|하고|[와과나] |및", between):
        return [folder_of(scene, span) for span in scene.take("in")]
    return [place] if (place := place_of(scene)) else []


def selection(scene: Scene, want: Want = "any", *, whole_place: bool = False) -> Values:
    """With `whole_place`, a clause that names no file is about all in its folder."""
    _settle_roles(scene)
    places = _places(scene)
    files, pronoun = scene.take("file"), scene.take("it")
    everything = bool(scene.take("all"))
    count = next((count_in(span.text) for span in scene.take("count")), None)
    if scene.clause.all(*_FILTER_ROLES):
        values = _filtered(scene, files, places, bool(pronoun), count)
    elif files:
        within = places[0] if len(places) == 1 else None
        paths = [p for span in files for p in _named(scene, span, want, within, everything, count)]
        values = {"paths": scene.labels(list(dict.fromkeys(paths)))}
        scene.take("deep", "flat", "hidden")
    elif pronoun or (
        scene.referent.intent and not (places or whole_place) and _has_referent(scene)
    ):
        values = _referred(scene, pronoun[0].text if pronoun else "")
    elif everything or whole_place or scene.clause.all("hidden"):
        values = _contents(scene, places, whole_place)
    elif places and scene.clause.intent in ("zip", "du", "cp"):
        values = {"paths": scene.labels(places)}
        scene.take("deep")
    elif places and re.search(r"비[워우]|empty|clear|clean|wipe", scene.clause.filler):
        values = _contents(scene, places, False)
    else:
        raise Unclear(tr("Which files do you mean?", "어느 파일을 말씀하시는 건가요?"))
    _spare(scene, values)
    if not scene.is_last and scene.clause.intent in CHANGING:
        scene.chosen = picked(scene, values)
    if count and not scene.clause.all("top") and len(picked(scene, values)) != count:
        scene.doubts += scene.clause.texts("count")
    return values


def _settle_roles(scene: Scene) -> None:
    """The model cannot see the workspace, so some spans are better read in a neighbouring role."""
    clause = scene.clause
    several = bool(clause.all("all", "count", "top", "deep", "except")) or clause.intent in (
        "find", "count", "ls", "grep", "organize", "duplicates", "dedupe",
    )  # fmt: skip
    alone = len(clause.all("file", *_FILTER_ROLES)) == 1
    for span in clause.all("file", "part", "kind"):
        text = plain(span)
        plural = several or _PLURAL_AFTER.match(span.after) or re.search(r"[a-z]s$|들$", text, re.I)
        if span.role == "file" and is_glob(text) and not scene.names.has(folded(text)):
            span.role = "named" if "/" not in text else "file"
        elif span.role == "kind" and not kind_of(text, any_extension=not _is_a_word(scene, text)):
            span.role = "part" if plural or not alone else "file"
        elif alone and not plural and _means_one(span, clause.filler):
            span.role = "file"
        elif span.role == "file" and not _is_there(scene, text):
            narrowing = clause.all("top", "older", "newer", "during", "bigger", "smaller", "except")
            if plural and kind_of(text):
                span.role = "kind"
            elif narrowing or (clause.all("kind") and not _is_listed(span)):
                span.role = "part"


def _means_one(span: Span, filler: str) -> bool:
    if span.role == "part":
        return not _ABOUT_NAMES.search(filler)
    return span.role == "kind" and _ONE_OF_A_KIND.search(span.before) is not None


def _is_a_word(scene: Scene, text: str) -> bool:
    """Whether `text` is part of names here, and no extension."""
    word = folded(text)
    return not any(scene.names.containing(f".{word}\0")) and bool(
        matches(word, scene.names, [], scene.top)
    )


def _is_there(scene: Scene, text: str) -> bool:
    return "/" in text or bool(split_extension(text)[1]) or scene.names.has(folded(text)) or bool(
        pointer(text)
    )  # fmt: skip


def _is_listed(span: Span) -> bool:
    joined = r"\W*(?:파일|폴더|file|folder)?\s*(?:,|and\b|plus\b|이?랑|하고|와|과|및|그리고)"
    return bool(
        re.match(joined, span.after)
        or re.search(r"(?:,|and|랑|하고|와|과)(?: the)? $", span.before)
    )


def _named(
    scene: Scene, span: Span, want: Want, within: str | None, everything: bool, count: int | None
) -> list[str]:
    text = plain(span)
    if is_glob(text) and "/" in text:
        check_local(text)
        return picked(scene, {"paths": [text]})
    alone = len(scene.clause.all("file")) == 1
    many = bool(_PLURAL_AFTER.match(span.after)) or text.endswith("들")
    many = alone and (many or everything or (count or 1) > 1) and not _is_there(scene, text)
    return ground(scene, span, want, within, many=many)


def _has_referent(scene: Scene) -> bool:
    referent = scene.referent
    return bool(referent.results or referent.sources or referent.search is not None)


def _referred(scene: Scene, pronoun: str) -> Values:
    referent, words = scene.referent, pronoun.lower()
    if referent.search is not None:
        scene.takes_search = True
        return dict(referent.search)
    if _SOURCE_WORDS.search(words):
        wants_source = True
    elif _ARCHIVE_WORDS.search(words) and referent.intent in ("zip", "unzip"):
        wants_source = referent.intent == "unzip"
    else:
        # Nobody makes a thing in order to remove it.
        wants_source = scene.clause.intent == "rm" and not _RESULT_WORDS.search(words)
    paths = (referent.sources if wants_source else []) or referent.results or _mentioned(scene)
    if not paths:
        raise Unclear(
            tr(f'Which files do you mean by "{pronoun}"?', f'"{pronoun}": 어느 파일인가요?')
        )
    return {"paths": scene.labels(paths)}


def _mentioned(scene: Scene) -> list[str]:
    """In "I have sent a.txt, so delete it", the one name in the aside."""
    asides = " ".join(scene.clause.texts("why"))
    named = [word for word in re.findall(r"[^\s,]+\.[A-Za-z]\w{1,4}", asides, re.ASCII)]
    found = [match.path for word in named for match in matches(word, scene.names, [], scene.top)]
    return found if len(named) == len(found) == 1 else []


def _scope(scene: Scene) -> Values:
    values: Values = {}
    if scene.take("deep"):
        values["recursive"] = True
    if flat := scene.take("flat"):
        scene.doubts += [span.text for span in flat if values]
        values["recursive"] = False
    if hidden := scene.take("hidden"):
        values["hidden"] = True
        span = hidden[0]
        included = re.search(
            r"includ|also|too|as well|even|with|and|도 |까지|포함",
            scene.clause.filler + span.text + " ",
        )
        if not included and scene.clause.intent != "ls":
            values["name"] = [".*"]
    return values


def _contents(scene: Scene, places: list[str], whole_place: bool) -> Values:
    if scene.clause.intent == "rm" and (not places or scene.top in places):
        scene.doubts += scene.clause.texts("all") or [scene.clause.text]
    words = scene.clause.filler + " ".join(scene.clause.texts("all")).lower()
    values = {"paths": scene.labels(places or [scene.paths.cwd])} | _scope(scene)
    if whole_place:
        return values
    only_files = re.search(r"파일|files?\b", words) and not re.search("폴더도|폴더까지", words)
    if only_files and scene.clause.intent in ("mv", "cp", "zip") and values.get("recursive"):
        scene.doubts += scene.clause.texts("deep")  # flatten the folders, or keep them?
    return values | {"type": "files" if only_files else "all"}


def _filtered(
    scene: Scene, files: list[Span], places: list[str], pronoun: bool, count: int | None
) -> Values:
    within = places[0] if len(places) == 1 else None
    beside = [
        path for span in files if _is_listed(span) for path in ground(scene, span, "any", within)
    ]
    among = [
        path
        for span in files
        if not _is_listed(span)
        for path in ground(scene, span, "any", within)
    ]
    values: Values = {"paths": scene.labels(among or places or [scene.paths.cwd])}
    if pronoun and not (files or places) and _has_referent(scene):
        values = _referred(scene, scene.clause.texts("it")[0])
        if "type" not in values and not has_filters(values):
            inside = scene.referent.intent in ("mkdir", "unzip", "cd")
            values["paths"] = [
                label
                for label in values["paths"]
                if inside or not scene.is_folder(scene.paths.resolve(label))
            ] or values["paths"]
    earlier = dict(values)
    values |= _scope(scene)
    for key, value in _conditions(scene, values, count):
        if key in earlier and earlier[key] != value:
            scene.doubts.append(scene.clause.text)
        elif key in values and isinstance(value, list):
            value = values[key] + value
        elif key in values and values[key] != value:
            scene.doubts.append(scene.clause.text)
        values[key] = value
    return {"paths": scene.labels(beside + picked(scene, values))} if beside else values


def _conditions(scene: Scene, values: Values, count: int | None) -> list[tuple[str, Any]]:
    found: list[tuple[str, Any]] = []
    amounts = scene.take("older", "newer", "during", "bigger", "smaller")
    for span in amounts + scene.take("top"):
        others = " ".join(other.text for other in amounts if other is not span)
        understood = rank(span, count) if span.role == "top" else condition(span, others)
        found += understood.items() if understood else ()
        scene.doubts += [] if understood else [span.text]
    for span in scene.take("kind"):
        found.append(("kind", [kind_of(plain(span), any_extension=True) or plain(span)]))
    found += _name_conditions(scene, values)
    found += [("contains", [plain(span)]) for span in scene.take("has")]
    found += [_exception(scene, span) for span in scene.take("except")]
    found += [("empty", not re.search("non|not|않|안 ", span.text)) for span in scene.take("empty")]
    if scene.take("both") or (scene.take("dirs") and scene.clause.all("kind")):
        found.append(("type", "all"))
    elif scene.take("dirs"):
        found.append(("type", "folders"))
    elif re.search(r"\bfiles?\b|파일", scene.clause.filler):
        found.append(("type", values.get("type", "files")))
    elif scene.clause.all("all") and {key for key, _ in found} <= {"except", "except_kind", "name"}:
        found.append(("type", values.get("type", "all")))
    _check_alternatives(scene)
    return found


def _check_alternatives(scene: Scene) -> None:
    """Conditions of two sorts always all apply. Joined by "or", they would mean something else."""
    spans = scene.clause.all(*(role for role in _FILTER_ROLES if role not in ("dirs", "both")))
    for first, second in zip(spans, spans[1:], strict=False):
        between = first.request[first.end : second.start].lower()
        sorts = {
            "name" if s.role in ("part", "starts", "ends", "named") else s.role
            for s in (first, second)
        }
        if re.search(r"\bor\b|거나|또는|이나 ", between) and (len(sorts) > 1 or sorts == {"has"}):
            scene.doubts.append(first.request[first.start : second.end])


def _name_conditions(scene: Scene, values: Values) -> list[tuple[str, Any]]:
    spans = scene.take("part", "starts", "ends", "named")
    groups = [_patterns(scene, span, values) for span in spans]
    between = spans[0].request[spans[0].end : spans[-1].start].lower() if spans else ""
    if len({span.role for span in spans}) > 1 and not re.search(r"\bor\b|거나|또는", between):
        # "starts with A and ends in B" is one pattern.
        order = sorted(spans, key=lambda span: {"starts": 0, "ends": 2}.get(span.role, 1))
        joined = "*".join(plain(span).strip("*") for span in order)
        start = "*" * (order[0].role == "part")
        ends = ["", ".*"] if order[-1].role == "ends" else ["*"]
        return [("name", [start + joined + end for end in ends])]
    return [("name", group) for group in groups]


def _patterns(scene: Scene, span: Span, values: Values) -> list[str]:
    text = literal(plain(span))
    check_local(text)
    if span.role == "starts":
        return [text.rstrip("*") + "*"]
    if span.role == "ends":
        return ["*" + text.lstrip("*") + end for end in ("", ".*")]
    if is_glob(text):
        return [text]
    if span.role == "named":
        # Without a wildcard or an extension, `--name` would take it for a part of the name.
        last = text[-1].lower()
        return (
            [text]
            if split_extension(text)[1]
            else [
                f"{text[:-1]}[{last}-{last}]" if last.isascii() and last.isalnum() else text + ".*"
            ]
        )
    if (
        len(text) < 2
        or _ABOUT_NAMES.search(scene.clause.filler)
        and any(scene.names.containing(folded(text)))
    ):
        return [f"*{text}*"]
    folders = {scene.paths.resolve(label) for label in values["paths"]}
    everywhere = values.get("recursive", scene.clause.intent in ("find", "count", "grep"))
    names = [
        name
        for folder, listing in scene.names.listings.items()
        if folder in folders
        or (everywhere and any(folder.startswith(top + os.sep) for top in folders))
        for name in listing.names
    ]
    if any(scene.names.containing(folded(text))) and len(names) > _MAX_NAMES_SCANNED:
        return [f"*{text}*"]
    return name_patterns(text, names[:_MAX_NAMES_SCANNED], scene.names)


def _exception(scene: Scene, span: Span) -> tuple[str, Any]:
    text = literal(plain(span))
    if is_glob(text) or not text.strip():
        return "except", [text if text.strip() else "* *"]
    kind = kind_of(text)
    if kind and not (
        scene.names.has(folded(text)) or _ABOUT_NAMES.search(span.before[-20:] + span.after[:8])
    ):
        return "except_kind", [kind]
    if (
        not split_extension(text)[1]
        and "/" not in text
        and any(scene.names.containing(folded(text)))
    ):
        return "except", [text]
    # What is to be left out must be found, or it would not be left out.
    paths = ground(scene, span, many=True)
    return "except", [scene.paths.view.bounds.show(path) for path in paths]


def _spare(scene: Scene, values: Values) -> None:
    """Honour "but leave a.txt alone", said in another clause."""
    for span in scene.spared:
        if has_filters(values):
            key, value = _exception(scene, span)
            values[key] = values.get(key, []) + value
        elif scene.clause.intent == "rm":
            kept = ground(scene, span, many=True)
            removed = picked(scene, values)
            if any(
                path == gone or path.startswith(gone + os.sep) for path in kept for gone in removed
            ):
                scene.doubts.append(span.text)
