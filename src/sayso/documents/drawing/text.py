"""A DrawingML text body as paragraphs."""

import re
from collections.abc import Callable, Mapping

from sayso.documents.drawing.omml import latex
from sayso.documents.looks import Look
from sayso.documents.model import Block, Paragraph, Run
from sayso.documents.numerals import numeral
from sayso.documents.package import Element, Relationship, integer, is_true, name_of, reference
from sayso.documents.symbols.fonts import TICK_BOXES, in_font, symbol_font

Links = Callable[[str], Relationship | None]  # by id
Bullets = Mapping[int, Element]  # by depth: the buNone, buChar, buBlip or buAutoNum that holds

_BULLETS = ("{*}buNone", "{*}buChar", "{*}buBlip", "{*}buAutoNum")
_NUMERALS = {
    "alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman",
    "romanUc": "upperRoman", "circleNum": "decimalEnclosedCircle", "ea1": "ideographDigital",
}  # fmt: skip
_FRAMES = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}.", "Minus": "{}-"}


def no_links(_: str) -> None:
    return None


def bullets_of(list_style: Element | None) -> dict[int, Element]:
    """The bullets that a list style, such as `a:lstStyle` or `p:bodyStyle`, sets."""
    return {
        int(level[1]) - 1: bullet
        for bullet in (() if list_style is None else list_style.iter(*_BULLETS))
        if (parent := bullet.getparent()) is not None
        and (level := re.fullmatch(r"lvl(\d)pPr", name_of(parent)))
    }


def paragraphs(body: Element, links: Links, inherited: Bullets | None = None) -> list[Block]:
    found: list[Block] = []
    bullets = inherited or {}
    counts: dict[int, tuple[str, int]] = {}
    for child in body:
        if not len(child):
            continue
        if name_of(child) == "lstStyle":
            bullets = {**bullets, **bullets_of(child)}
        if not (runs := _runs(child, links)):
            continue
        depth, bullet = 0, None
        if name_of(settings := child[0]) == "pPr":
            depth = integer(settings.get("lvl"))
            bullet = next(settings.iterchildren(*_BULLETS), None) if len(settings) else None
        bullet = bullets.get(depth) if bullet is None else bullet
        marker = _marker(bullet, depth, counts) if counts or bullet is not None else ""
        found.append(Paragraph(runs, marker=marker, depth=depth))
    return found


def one_line(element: Element | None) -> list[Run]:
    """The paragraphs anywhere in `element`, on one line, and without what is only emphasis."""
    line: list[Run] = []
    for paragraph in () if element is None else element.iter("{*}p"):
        for run in (*_runs(paragraph, no_links), Run(" ")):
            text = re.sub(r"\s+", " ", run.text)
            if text := text.lstrip() if not line or line[-1].text.endswith(" ") else text:
                line.append(Run(text, struck=run.struck, script=run.script))
    if line:
        line[-1].text = line[-1].text.rstrip()
    return [run for run in line if run.text]


def _marker(bullet: Element | None, depth: int, counts: dict[int, tuple[str, int]]) -> str:
    """A count goes on over deeper paragraphs, and starts anew after any other."""
    scheme_before, count = counts.get(depth, ("", 0))
    for level in [level for level in counts if level >= depth] if counts else ():
        del counts[level]
    if bullet is None or (name := name_of(bullet)) == "buNone":
        return ""
    if name != "buAutoNum":
        sign = in_font(bullet.get("char", ""), _font(bullet.getprevious()))
        return sign if sign in TICK_BOXES else "-"
    kind, start = bullet.get("type", ""), integer(bullet.get("startAt"), 1)
    scheme = f"{kind} {start}"
    number = count + 1 if scheme == scheme_before else start
    counts[depth] = (scheme, number)
    style = next((style for key, style in _NUMERALS.items() if kind.startswith(key)), "decimal")
    frame = next((frame for key, frame in _FRAMES.items() if kind.endswith(key)), "{}")
    return frame.format(numeral(number, style))


def _runs(parent: Element, links: Links) -> list[Run]:
    runs = []
    for child in parent:
        name = name_of(child)
        if name in ("r", "fld"):
            if (run := _run(child, links)).text:
                runs.append(run)
        elif name == "br":
            runs.append(Run("\n"))
        elif name in ("oMath", "oMathPara"):
            runs.append(Run(latex(child), kind="math"))
        elif name == "t":
            runs.append(Run(child.text or ""))
        elif not (name.endswith("Pr") or (name == "Fallback" and runs)):
            runs += _runs(child, links)
    return runs


def _run(element: Element, links: Links) -> Run:
    text, look, address = "", Look(), ""
    for child in element:
        if (name := name_of(child)) == "t":
            text += child.text or ""
        elif name == "rPr":
            look = run_look(child)
            for setting in child.iterchildren("{*}hlinkClick"):
                link = links(reference(setting))
                address = link.target if link and link.external else ""
    return look.run(text, address)


def run_look(properties: Element) -> Look:
    look = Look(is_true(properties.get("b")), is_true(properties.get("i")))
    look.struck = properties.get("strike", "noStrike") != "noStrike"
    if baseline := properties.get("baseline", "").strip("0%"):
        look.script = "sub" if baseline.startswith("-") else "sup"
    for setting in properties:
        if (name := name_of(setting)) == "latin":
            look.font = _font(setting)
        elif name == "sym":
            look.private_font = _font(setting)
    return look


def _font(setting: Element | None) -> str:
    return "" if setting is None else symbol_font(setting.get("typeface", ""))
