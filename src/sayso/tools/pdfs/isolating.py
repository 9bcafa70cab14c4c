"""Cuts a page's ties to the other pages, so that a piece holds nothing of them.

Many programs give all pages one list of pictures and fonts, and one tree of form fields. Copied
as it is, one person's payslip would carry everybody's, unseen.
"""

import re

from pikepdf import Array, Dictionary, Name, Object, Page, Pdf, Stream

from sayso.tools.pdfs.opening import fields_in, items_of, part_of

_NAME = re.compile(rb"/([^\s/\[\]()<>{}%\0]*)")
_ESCAPE = re.compile(rb"#([0-9a-fA-F]{2})")
_DRAWN = ("/XObject", "/Font", "/Pattern", "/Shading", "/ExtGState", "/Properties")
# Articles' threads, and the private copy of a whole document that an editor may keep.
_OF_THE_WHOLE = ("/B", "/PieceInfo", "/AA", "/PresSteps", "/DPart", "/SeparationInfo")
# By these an action names other fields, or a place in the tags.
_REACHING = ("/Fields", "/SD", "/T", "/Next", "/TA", "/AN")

Id = tuple[int, int]


def isolate(page: Page, seen: set[Id]) -> None:
    """Before it is copied. `seen` is shared by the pages of one file."""
    if page.obj.objgen in seen:
        return
    seen.add(page.obj.objgen)
    _drop(page.obj, *_OF_THE_WHOLE)
    contents = page.obj.get("/Contents")
    streams = list(contents) if isinstance(contents, Array) else [contents]
    _keep_used(page.obj, [one for one in streams if isinstance(one, Stream)], seen)
    for note in items_of(page.obj.get("/Annots")):
        for action in (part_of(note, "/A"), *part_of(note, "/AA").values()):
            if isinstance(action, Dictionary):
                _drop(action, *_REACHING)
        for look in part_of(note, "/AP").values():
            for drawing in look.values() if isinstance(look, Dictionary) else [look]:
                _trim(drawing, seen)


def _drop(owner: Object, *keys: str) -> None:
    for key in keys:
        if key in owner:
            del owner[key]


def _names_in(stream: Object) -> set[bytes]:
    """Whatever looks like a name, even in a text: to keep one too many does no harm."""
    return set(map(_unescaped, set(_NAME.findall(stream.read_bytes()))))


def _unescaped(name: bytes) -> bytes:
    return _ESCAPE.sub(lambda found: bytes.fromhex(found[1].decode()), name)


def _drawings_in(resource: object) -> list[Object]:
    """The streams of drawing commands that a form, pattern, mask or Type 3 font consists of."""
    if isinstance(resource, Stream):
        return [resource] if resource.get("/Subtype") == Name.Form or "/BBox" in resource else []
    if not isinstance(resource, Dictionary):
        return []
    parts = [part_of(resource, "/SMask").get("/G"), *part_of(resource, "/CharProcs").values()]
    return [part for part in parts if isinstance(part, Stream)]


def _keep_used(owner: Object, drawings: list[Object], seen: set[Id]) -> None:
    """Gives `owner` resources of its own, with only what `drawings` name."""
    shared = part_of(owner, "/Resources")
    kept: dict[str, dict[str, Object]] = {sort: {} for sort in _DRAWN if sort in shared}
    waiting, known = list(drawings), set[bytes]()
    while waiting:
        names = _names_in(waiting.pop()) - known
        known |= names
        for sort, used in kept.items():
            offered = part_of(shared, sort)
            for key in (f"/{name.decode(errors='surrogateescape')}" for name in names if name):
                if key in offered:
                    used[key] = offered[key]
                    waiting += _trim(offered[key], seen)
    others = {sort: part for sort, part in shared.items() if sort not in kept}
    owner.Resources = Dictionary(others | {sort: Dictionary(used) for sort, used in kept.items()})


def _trim(resource: Object, seen: set[Id]) -> list[Object]:
    """Trims what has resources of its own. Gives the drawings that borrow their user's."""
    drawings = _drawings_in(resource)
    is_font = bool(drawings) and "/CharProcs" in resource
    if not drawings or "/Resources" not in (owner := resource if is_font else drawings[0]):
        return drawings
    if not owner.is_indirect or owner.objgen not in seen:
        seen.add(owner.objgen)
        _drop(owner, "/PieceInfo")
        _keep_used(owner, drawings, seen)
    return []


def drop_other_fields(piece: Pdf) -> None:
    """After the copying, which brings a field's whole family along."""
    if Name.AcroForm not in piece.Root:
        return
    wanted = {note.objgen for page in piece.pages for note in items_of(page.obj.get("/Annots"))}
    for field in reversed(list(fields_in(piece))):
        if "/Kids" in field:
            field.Kids = Array([kid for kid in items_of(field.Kids) if kid.objgen in wanted])
            if len(field.Kids):
                wanted.add(field.objgen)
    form = piece.Root.AcroForm
    form.Fields = Array([one for one in items_of(form.get("/Fields")) if one.objgen in wanted])


def drop_dead_links(piece: Pdf, lost_names: list[str]) -> int:
    """Removes and counts the links to pages that are not in the piece."""
    pages, dropped = {page.obj.objgen for page in piece.pages}, 0

    def is_dead(note: Dictionary) -> bool:
        action = part_of(note, "/A")
        target = action.get("/D") if action.get("/S") == Name.GoTo else note.get("/Dest")
        if note.get("/Subtype") != Name.Link or target is None:
            return False
        if not isinstance(target, Array):
            return str(target) in lost_names
        return not (len(target) and isinstance(target[0], Dictionary) and target[0].objgen in pages)

    for page in piece.pages:
        notes = items_of(page.obj.get("/Annots"))
        alive = [note for note in notes if not is_dead(note)]
        if len(alive) < len(notes):
            page.obj.Annots = Array(alive)
            dropped += len(notes) - len(alive)
    return dropped
