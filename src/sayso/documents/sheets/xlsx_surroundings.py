"""What lies on and around the cells of an XLSX sheet."""

from collections.abc import Iterator

from sayso.contract.report import Finding
from sayso.documents.model import Aside, Block, plain
from sayso.documents.package import Element, Package, integer, name_of, reference
from sayso.documents.sheets.address import address, parse_address
from sayso.documents.sheets.cell_text import cell_text
from sayso.documents.sheets.print_margins import Margin, margin_asides
from sayso.documents.sheets.sheet import comment
from sayso.documents.sheets.xlsx_fonts import decoded, string_parts


def surroundings(
    package: Package, part: str, sheet: Element, name: str, losses: list[Finding]
) -> Iterator[Block]:
    yield from _drawn(package, part, sheet, name, losses)
    yield from _controls(package, part, name)
    for rule in sheet.iter("{*}dataValidation"):
        for title, text in (("promptTitle", "prompt"), ("errorTitle", "error")):
            if rule.get(text):
                cells = rule.get("sqref") or rule.findtext("{*}sqref", "")
                place = f"{name}!{cells.replace(':', ' ').partition(' ')[0]}"
                yield Aside(
                    "form", [plain(decoded(rule.get(text, "")))], rule.get(title, ""), place
                )
    margins: list[Margin] = [
        ("header" if name_of(item).endswith("Header") else "footer", decoded(item.text or ""))
        for item in sheet.iterfind("{*}headerFooter/*")
    ]
    yield from margin_asides(margins, name)
    yield from _comments(package, part, name)


def _drawn(
    package: Package, part: str, sheet: Element, name: str, losses: list[Finding]
) -> Iterator[Block]:
    drawings = package.related(part, "drawing")
    objects = {reference(item): item for item in sheet.iter("{*}oleObject")}
    if not (drawings or objects):
        return
    from sayso.documents.drawing import Drawing

    for item in objects.values():
        Drawing(package, part, losses).lose_object(item, name)
    for target in drawings:
        drawing = Drawing(package, target, losses, chart_data=False)
        for anchor in sorted(package.xml(target).iterchildren("{*}*"), key=_corner):
            row, column = _corner(anchor)
            yield from drawing.blocks(anchor, address(row, column, name) if row else name)


def _corner(anchor: Element) -> tuple[int, int]:
    """(0, 0) where a drawing is not tied to a cell, as on a chart sheet."""
    row, column = (anchor.findtext(f".//{{*}}from/{{*}}{axis}") for axis in ("row", "col"))
    return (0, 0) if row is None else (abs(integer(row)) + 1, abs(integer(column)) + 1)


def _controls(package: Package, part: str, name: str) -> Iterator[Aside]:
    """Check boxes and buttons, whose ticks only the older kind of drawing has."""
    from lxml import etree

    for target in package.related(part, "vmlDrawing"):
        # Excel writes a bare `<br>` here, which is not XML.
        parser = etree.XMLParser(recover=True, resolve_entities=False)
        vml = package.allowance.hold(package.read(target))
        root = etree.fromstring(vml.replace(b"<br>", b"\n") or b"<xml/>", parser)
        for shape in root.iter("{*}shape") if root is not None else ():
            box, data = shape.find("{*}textbox"), shape.find("{*}ClientData")
            if box is None or data is None or data.get("ObjectType") == "Note":
                continue
            text = " ".join("".join(box.itertext()).split())
            if data.get("ObjectType") in ("Checkbox", "Radio"):
                text = f"{'☑' if data.findtext('{*}Checked') == '1' else '☐'} {text}".strip()
            if text:
                yield Aside("form", [plain(text)], place=name)


def _comments(package: Package, part: str, name: str) -> Iterator[Aside]:
    """A thread is stored a second time as a plain note, for older versions of Excel."""
    threaded = set()
    for target in package.related(part, "threadedComment"):
        people = {
            person.get("id"): person.get("displayName", "")
            for listing in package.related(package.main_part(), "person")
            for person in package.xml(listing)
        }
        for item in package.xml(target).iter("{*}threadedComment"):
            threaded.add(cell := _cell_of(item))
            author = people.get(item.get("personId"), "")
            yield comment(decoded(item.findtext("{*}text", "")), author, f"{name}!{cell}")
    for target in package.related(part, "comments"):
        notes = package.xml(target)
        authors = dict(enumerate(item.text or "" for item in notes.iter("{*}author")))
        for item in notes.iter("{*}comment"):
            if (cell := _cell_of(item)) not in threaded:
                author = authors.get(integer(item.get("authorId")), "")
                yield comment(cell_text(string_parts(item)), author, f"{name}!{cell}")


def _cell_of(note: Element) -> str:
    return address(*parse_address(note.get("ref", "").partition(":")[0]))
