"""Where a clause sends things, and what it calls something new."""

import re

from sayso.contract.errors import Missing
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.grounding import check_local
from sayso.planning.builtin.objects import place_of
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Ambiguous, Scene
from sayso.workspace.names import split_extension
from sayso.workspace.paths import Paths

_SAYS_NEW = r"새 ?폴더|새로|만들|생성|파서|없으면|\bnew\b|creat|called|named|라는"


def new_path(scene: Scene, span: Span, folder: str, extension: str = "") -> str:
    """The path of something new. A name given without an extension gets `extension`."""
    name = span.plain
    check_local(name)
    name += "" if split_extension(name)[1] else extension
    return Paths(scene.paths.view, folder).resolve(name)


def destination(scene: Scene, *, may_be_new: bool = False) -> str | None:
    """The folder that the clause sends things to. It is new only if the words say so."""
    spans, folder = scene.clause.all("to"), None
    if spans and pointer(spans[0].plain) == "same":
        scene.take("to")
    elif spans:
        try:
            folder = place_of(scene, "to")
            if scene.clause.says("□ [의에] 새 ?폴더|new folder in □") and not scene.clause.all(
                "new"
            ):
                scene.doubts.append(scene.clause.text)  # it has no name
        except (Ambiguous, Missing) as error:
            unknown = isinstance(error, Missing) or error.unknown
            made = may_be_new or scene.clause.says(_SAYS_NEW) or _asks_to_make_it(scene)
            if len(spans) > 1 or not (unknown and made):
                raise
            folder = new_path(scene, spans[0], scene.paths.cwd)
    names = (span for span in scene.clause.all("new") if span.start not in scene.used)
    if name := next((span for span in names if span.says_folder), None):
        scene.used.add(name.start)
        folder = new_path(scene, name, folder or scene.paths.cwd)
    return folder


def _asks_to_make_it(scene: Scene) -> bool:
    spans = scene.clause.all("if", "why")
    asking = [span for span in spans if re.search(r"없으면 만들|creat\w+ (?:it|the)", span.text)]
    scene.used.update(span.start for span in asking)
    return bool(asking)


def as_folder(scene: Scene, folder: str) -> str:
    """Its label, with the slash that tells a command to take it as a folder."""
    return scene.paths.label(folder).rstrip("/") + "/"
