"""The converters that are libraries. They run in a process of their own, which can be stopped."""

import ctypes
import io
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from sayso.tools.to_pdf.running import Converter, pdf_of


def _command(library: str, folder: Path, copies: list[Path]) -> list[str]:
    # This process's path, as sayso need not be installed where a new one would look.
    start = f"import sys; sys.path = {sys.path!a}; import {__name__} as me; me.main(*sys.argv[1:])"
    return [sys.executable, "-P", "-c", start, library, *map(str, copies)]


def _converter(library: str, *formats: str) -> Converter:
    return Converter(library, formats, lambda: bool(find_spec(library)), partial(_command, library))


RHWP, DXPDF = _converter("rhwp", "hwp", "hwpx"), _converter("dxpdf", "docx")


def main(library: str, *copies: str) -> None:
    convert = _rhwp() if library == "rhwp" else import_module(library).convert
    for copy in map(Path, copies):
        with suppress(Exception):  # the missing PDF says so
            pdf_of(Path(), copy).write_bytes(convert(copy.read_bytes()))


def _rhwp() -> Callable[[bytes], bytes]:
    if sys.platform == "linux":
        from sayso.tools.to_pdf.fonts import lend_korean_fonts

        lend_korean_fonts(Path("ttfs"))  # where it looks besides the system's folders
        with suppress(OSError):  # its own copy of FreeType lacks a function that it calls
            ctypes.CDLL("libfreetype.so.6", ctypes.RTLD_GLOBAL)
    import rhwp

    return lambda data: _searchable(bytes(rhwp.Document.from_bytes(data).render_pdf()))


def _searchable(data: bytes) -> bytes:
    """rhwp draws each page in a unit square, which it then enlarges.

    PDFium, and so Chrome and Edge, takes most letters there for specks, and finds no text in them.
    """
    if not find_spec("pikepdf"):
        return data
    from pikepdf import Matrix, Pdf, parse_content_stream

    with Pdf.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages:
            steps = parse_content_stream(page)
            if [str(step.operator) for step in steps] == ["cm", "Do"]:
                name = str(steps[1].operands[0])
                form, enlarging = page.Resources.XObject[name], map(float, steps[0].operands)
                form.Matrix = (Matrix(form.Matrix) @ Matrix(*enlarging)).as_array()
                page.Contents = pdf.make_stream(f"{name} Do".encode())
        pdf.save(file := io.BytesIO(), deterministic_id=True)
    return file.getvalue()
