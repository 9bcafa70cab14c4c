"""What a request leaves out by rank, or in a step of its own."""

import re

from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.conditions import rank
from sayso.planning.builtin.filters import exception
from sayso.planning.builtin.grounding import ground
from sayso.planning.builtin.matching import Fit
from sayso.planning.builtin.picking import has_filters, picked
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Scene, Values
from sayso.workspace.names import is_within

_A_RANK = re.compile(
    r"(?:except |but )?(?:the )?(?:\w+ )?(?:(?:new|old|lat|larg|bigg|small)est|most recent)"
    r"(?: (?:\d+|two|three|four|five))?(?: (?:ones?|files?))?$"
    r"|(?:(?:가장|제일|젤) ?(?:최근|최신|오래된|큰|작은)|최신|최근)[의인]?"
    r"(?: ?(?:파일|것|거|본|버전))?(?: ?(?:하나|\S{1,2} ?[개장건]))?(?:만 남[기겨].?)?$"
)


def is_a_rank(scene: Scene, span: Span) -> bool:
    return bool(_A_RANK.match(span.text.lower())) and scene.fit(span.plain) < Fit.PART


def spare_by_rank(scene: Scene, span: Span, values: Values) -> None:
    """ "All but the two newest" leaves out by name whichever those are now."""
    span.role = "except"
    scene.used.add(span.start)
    words = span.text.lower()
    if not (ranked := rank(span, count_in(words))) or re.search(r"each|every|per\b|별|마다", words):
        scene.doubts.append(span.text)
        return
    values.setdefault("type", "files")
    spared = map(scene.paths.view.bounds.show, picked(scene, values | ranked))
    values["except"] = [*values.get("except", []), *spared]


def spare(scene: Scene, values: Values) -> None:
    """Honour "but leave a.txt alone", said in another clause."""
    for span in scene.spared:
        if span.plain in map(str, values["paths"]) and has_filters(values):
            continue  # "keep the folder, and remove what is in it"
        if has_filters(values):
            key, value = exception(scene, span)
            values[key] = values.get(key, []) + value
        elif scene.clause.intent == "rm":
            kept, removed = ground(scene, span, many=True), picked(scene, values)
            if any(is_within(path, gone) for path in kept for gone in removed):
                scene.doubts.append(span.text)
