"""The files that a clause names, one by one, rather than by a condition."""

import os

from sayso.planning.builtin.clause import Span, words_in
from sayso.planning.builtin.grounding import Want, check_local, ground
from sayso.planning.builtin.lists import is_range, numbered_between
from sayso.planning.builtin.matching import Fit
from sayso.planning.builtin.picking import picked
from sayso.planning.builtin.scene import Scene, Values
from sayso.planning.builtin.vocabulary import singular
from sayso.workspace.globs import is_glob
from sayso.workspace.names import is_within


def by_name(
    scene: Scene, files: list[Span], want: Want, places: list[str], count: int | None
) -> Values:
    scene.take("deep", "flat", "hidden")
    within = places[0] if len(places) == 1 else None
    paths: list[str] = []
    for earlier, span in zip([None, *files], files, strict=False):
        if is_glob(span.plain) and "/" in span.plain:
            check_local(span.plain)
            paths += picked(scene, {"paths": [span.plain]})
            continue
        if both := _two_in_one(scene, span):
            paths += both
            continue
        many = span.is_plural or (len(files) == 1 and bool(scene.clause.all("all") or count))
        many = (
            (many or _is_an_english_plural(scene, span))
            and count != 1
            and not scene.is_literal(span.plain)
        )
        found = ground(scene, span, want, within, many=many)
        if earlier and is_range(earlier, span):
            series = numbered_between(scene, paths[-1], found[0])
            scene.doubts += [] if series else [span.request[earlier.start : span.end]]
            found = series or found
        paths += found
    folders = filter(scene.is_folder, paths if len(files) > 1 else ())
    if any(is_within(os.path.dirname(path), folder) for folder in folders for path in paths):
        scene.doubts += scene.clause.texts("file")  # the folder may only say where the file is
    return {"paths": scene.labels([*dict.fromkeys(paths)])}


def _two_in_one(scene: Scene, span: Span) -> list[str]:
    """ "전단지 앞면 뒷면" says the start of two names once."""
    *head, first, second = ["", "", *span.plain.split()]
    if not any(head) or scene.fit(span.plain) or not scene.names.complete:
        return []
    found = [scene.matching(" ".join([*head, last]).strip()) for last in (first, second)]
    is_a_pair = all(len(matches) == 1 and matches[0].fit >= Fit.WHOLE for matches in found)
    return [matches[0].path for matches in found] if is_a_pair else []


def _is_an_english_plural(scene: Scene, span: Span) -> bool:
    """ "The humidity logs" are several, unless a name has that very word, as `site notes` does."""
    word = span.plain.lower().split()[-1]
    names = [os.path.basename(match.path).lower() for match in scene.matching(span.plain)]
    one = singular(word)
    if not (word.isalpha() and len(word) > len(one) > 2) or word == "news":
        return False
    # `planet.jpg` is not one of "the plans".
    return all(word not in name and (one not in name or one in words_in(name)) for name in names)


def if_empty(scene: Scene, values: Values) -> Values:
    """ "The empty Returned folder" is that folder, and not what is empty in it."""
    view, spans = scene.paths.view, scene.take("empty")
    if not all(view.is_empty(scene.paths.existing(label)) for label in values["paths"]):
        scene.doubts += [span.text for span in spans]
    return values
