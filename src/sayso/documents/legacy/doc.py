"""A DOC file's blocks: office-oxide's model, corrected by the paragraphs as they are stored."""

from collections import defaultdict, deque

import olefile
from msgspec.structs import replace

from sayso.contract.language import tr
from sayso.documents.docx.numbering import Numbering
from sayso.documents.docx.styles import Layout, Styles
from sayso.documents.legacy.doc_lists import numbering_part
from sayso.documents.legacy.doc_text import DocFile, Stretch
from sayso.documents.legacy.elements import Elements, Node, letters, save_anew
from sayso.documents.looks import mark_raised
from sayso.documents.losses import layout_loss, left_out, loss
from sayso.documents.marks import has_marks
from sayso.documents.model import Aside, AsideKind, Block, Paragraph, Run
from sayso.documents.pieces import text_of, walk

_EXCERPT = 40


def doc_blocks(model: Node, ole: "olefile.OleFileIO[str]", elements: Elements) -> list[Block]:
    blocks: list[Block] = []
    margins: set[tuple[AsideKind, str]] = set()
    count = 0
    for section in model["sections"]:
        for name, value in section.items():
            if value and name.endswith(("header", "footer")):
                kind: AsideKind = "header" if name.endswith("header") else "footer"
                inside = elements.blocks(value["content"], kind)
                if (key := (kind, text_of(inside))) not in margins:
                    margins.add(key)
                    blocks.append(Aside(kind, inside, place=kind))
        for node in section["elements"]:
            count += 1
            blocks += elements.blocks([node], f"paragraph {count}")
    with elements.checking():
        if (file := DocFile(ole)).is_word_97:
            _correct(blocks, file, elements)
    return blocks


def _correct(blocks: list[Block], file: DocFile, elements: Elements) -> None:
    """The two readings of a paragraph are paired by their letters, in order."""
    waiting: dict[str, deque[Paragraph]] = defaultdict(deque)
    for _, item in walk(blocks):
        if isinstance(item, Paragraph):
            waiting[_identity(item.text)].append(item)
    everything = letters(text_of(blocks))
    unknown_styles: dict[str, str] = {}
    numbering = Numbering(numbering_part(file), Styles(None), unknown_styles)
    place = ""
    nested: dict[str, None] = {}  # the places of tables that hold tables
    for parts, list_id, level, table_depth in file.paragraphs():
        marker, depth = numbering.next_item(Layout(0, str(list_id), level), "", place)
        # The model has deleted and hidden text in some paragraphs and not in others.
        dropped = ((), ("deleted",), ("hidden",), ("deleted", "hidden"))
        readings = [_identity(_stored_text(parts, without=kinds)) for kinds in dropped]
        partner = next(
            (waiting[text].popleft() for text in readings if text and waiting.get(text)), None
        )
        place = partner.place if partner else place
        if table_depth > 1:
            nested[place.partition(",")[0]] = None
        runs = _wanted_runs(parts, elements, place)
        is_marked = has_marks(runs) or any(part.kinds or part.look.font for part in parts)
        if partner:
            partner.marker, partner.depth = marker, depth
            partner.runs = _linked(runs, partner.runs) if is_marked else partner.runs
            continue
        kept = _stored_text(parts, without=_unwanted(elements))
        if _identity(kept) not in waiting and letters(kept) not in everything:
            _name_loss("".join(run.text for run in runs), elements, place)
    for place in nested:
        message = tr(
            "A table inside this table is merged into it, so its columns may have shifted.",
            "표 안의 표를 바깥 표에 합쳐 적어 열이 밀렸을 수 있습니다.",
        )
        elements.losses.append(layout_loss(elements.source, place, message))
    for place in unknown_styles.values():
        message = tr("A list is numbered in plain digits.", "목록 번호를 일반 숫자로 적었습니다.")
        elements.losses.append(loss("numbering", elements.source, place, message))


def _identity(text: str) -> str:
    """Its letters. A paragraph may also be only a symbol, such as a tick in a cell."""
    return letters(text) or "".join(text.split())


def _stored_text(parts: list[Stretch], without: tuple[str, ...]) -> str:
    return "".join([part.text for part in _without(parts, without)])


def _without(parts: list[Stretch], kinds: tuple[str, ...]) -> list[Stretch]:
    return [part for part in parts if part.text and not any(kind in kinds for kind in part.kinds)]


def _unwanted(elements: Elements) -> tuple[str, str]:
    options = elements.options
    return options.unwanted_change, "hidden" if options.skip_hidden else ""


def _wanted_runs(parts: list[Stretch], elements: Elements, place: str) -> list[Run]:
    """What the options leave out is reported. Only `--track-changes show` marks a change."""
    change, hidden = unwanted = _unwanted(elements)
    kinds = {kind for part in parts if part.text for kind in part.kinds}
    if change in kinds:
        elements.losses.append(left_out("tracked_change", elements.source, place))
    if hidden in kinds:
        elements.losses.append(left_out("hidden", elements.source, place))
    line = []
    for text, look, own in _without(parts, unwanted):
        run = look.run(text)
        run.kind = next((kind for kind in own if kind == "hidden" or not change), "text")
        line.append((run, look))
    if any(look.rise for _, look in line):
        mark_raised(line)
    return [run for run, _ in line]


def _linked(runs: list[Run], converted: list[Run]) -> list[Run]:
    """Only the model's runs have links."""
    links = {run.text.strip(): run.link for run in converted if run.link}
    return [replace(run, link=links.get(run.text.strip(), "")) for run in runs]


def _name_loss(text: str, elements: Elements, place: str) -> None:
    message = tr(
        "A paragraph after this place was not converted.",
        "이 위치 뒤의 문단 하나를 변환하지 못했습니다.",
    )
    finding = loss("text", elements.source, place, message, save_anew())
    elements.losses.append(replace(finding, actual=text[:_EXCERPT]))
