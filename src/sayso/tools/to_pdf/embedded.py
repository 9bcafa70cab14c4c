"""The converters that are libraries. They run in a process of their own, which can be stopped."""

import io
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from sayso import system
from sayso.tools.to_pdf.fonts import lend_korean_fonts
from sayso.tools.to_pdf.running import Converter, pdf_of

_POINTS_A_PIXEL = 72 / 96


def _command(library: str, folder: Path, copies: list[Path]) -> list[str]:
    # This process's path, as sayso need not be installed where a new one would look.
    start = f"import sys; sys.path = {sys.path!a}; import {__name__} as me; me.main(*sys.argv[1:])"
    return [sys.executable, "-P", "-c", start, library, *map(str, copies)]


def _converter(formats: tuple[str, ...], library: str, *others: str) -> Converter:
    def is_installed() -> bool:
        return all(map(find_spec, (library, *others)))

    return Converter(library, formats, is_installed, partial(_command, library))


RHWP, DXPDF = _converter(("hwp", "hwpx"), "rhwp", "pikepdf"), _converter(("docx",), "dxpdf")


def main(library: str, *copies: str) -> None:
    convert = _rhwp() if library == "rhwp" else import_module(library).convert
    for copy in map(Path, copies):
        with suppress(Exception):  # the missing PDF says so
            pdf_of(Path(), copy).write_bytes(convert(copy.read_bytes()))


def _rhwp() -> Callable[[bytes], bytes]:
    lend_korean_fonts(Path("ttfs"))  # where it looks besides the system's folders
    system.preload_freetype()  # its own copy lacks a function that it calls
    import rhwp

    def convert(data: bytes) -> bytes:
        document = rhwp.Document.from_bytes(data)
        pixels = float(re.findall(r'\bwidth="([\d.]+)', document.render_svg(0)[:500])[0])
        return _mended(bytes(document.render_pdf()), pixels * _POINTS_A_PIXEL)

    return convert


def _mended(data: bytes, first_width: float) -> bytes:
    """rhwp makes a lone page a third too large, and draws each of several in a unit square.

    PDFium, and so Chrome and Edge, takes most letters there for specks, and finds no text in them.
    """
    from pikepdf import Array, Dictionary, Matrix, Pdf, parse_content_stream

    with Pdf.open(io.BytesIO(data)) as pdf:
        scale = first_width / float(pdf.pages[0].MediaBox[2])
        for page in pdf.pages:
            steps, drawing = parse_content_stream(page), page.Contents.read_bytes()
            if [str(step.operator) for step in steps] == ["cm", "Do"]:
                name = str(steps[1].operands[0])
                form, enlarging = page.Resources.XObject[name], map(float, steps[0].operands)
                form.Matrix = (Matrix(form.Matrix) @ Matrix(*enlarging)).as_array()
                page.Contents = pdf.make_stream(f"{name} Do".encode())
            elif abs(scale - 1) > 0.01:
                # As a form, so that its patterns are scaled with it.
                form = page.as_form_xobject()
                form.write(drawing)
                form.Matrix = Matrix().scaled(scale, scale).as_array()
                page.Resources = Dictionary(XObject=Dictionary(Page=form))
                page.Contents = pdf.make_stream(b"/Page Do")
                page.MediaBox = Array([float(side) * scale for side in page.mediabox])
        pdf.save(file := io.BytesIO(), deterministic_id=True)
    return file.getvalue()
