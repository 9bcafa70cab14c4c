"""Converts one document into a Markdown file and its pictures, in a scratch folder."""

import os
import re
from typing import NamedTuple

from msgspec import Struct, json

from sayso.contract.errors import InputError, SaysoError, explained
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import loss
from sayso.documents.markdown import markdown
from sayso.documents.model import Document, Picture, ReadOptions, Source
from sayso.documents.read import open_document
from sayso.workspace.kinds import endings

# A document names its own pictures, and must not get to drop an `.exe` into the user's folder.
_PICTURE_ENDINGS = endings(["images", "emf,wmf,emz,wmz,wdp,pict,pct,eps,jp2,jfif"])
_NOT_YAML = "[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]"


class Settings(NamedTuple):
    options: ReadOptions
    front_matter: bool


class Job(NamedTuple):
    source: Source
    assets: str  # the name of the pictures' folder, which is beside the Markdown


class Conversion(Struct):
    """`pictures` maps each picture's name to where it waits."""

    format: str = ""
    findings: list[Finding] = []
    pictures: dict[str, str] = {}
    error: SaysoError | None = None

    @property
    def failed(self) -> bool:
        return self.error is not None


def convert(settings: Settings, job: Job, scratch: str) -> Conversion:
    """The Markdown is written to `scratch`, and each picture beside it.

    Whatever goes wrong is this file's error, so that the rest of a batch goes on.
    """
    try:
        return _convert(settings, job, scratch)
    except Exception as caught:
        error = explained(caught, job.source.name)
    error.location = error.location or job.source.name
    return Conversion(error=error)


def _convert(settings: Settings, job: Job, scratch: str) -> Conversion:
    assets, has_content = _Assets(job, scratch), False
    with (
        open_document(job.source, settings.options) as document,
        open(scratch, "w", encoding="utf-8", errors="replace", newline="\n") as file,
    ):
        if settings.front_matter:
            file.write(_front_matter(job.source, document))
        for text in markdown(document.blocks, assets.store):
            has_content = True
            file.write(text)
    findings = [*document.losses, *assets.losses]
    if not (has_content or findings):
        message = tr("The document has no text.", "문서에 글이 없습니다.")
        findings.append(Finding("input.no_text", "info", message, job.source.name))
    return Conversion(document.format, findings, assets.paths)


def _front_matter(source: Source, document: Document) -> str:
    """A JSON string is a YAML string too, whatever it holds."""
    facts = {"source": source.name.rpartition("/")[2], "format": document.format}
    lines = (
        f"{key}: {json.encode(re.sub(_NOT_YAML, ' ', value)).decode()}\n"
        for key, value in (facts | document.properties).items()
    )
    return f"---\n{''.join(lines)}---\n\n"


class _Assets:
    """Pictures are numbered in order of appearance, and one that repeats is stored once."""

    def __init__(self, job: Job, scratch: str) -> None:
        self.paths: dict[str, str] = {}
        self.losses: list[Finding] = []
        self._job, self._scratch = job, scratch
        self._names: dict[object, str] = {}  # by digest, and by key

    def store(self, picture: Picture) -> str:
        try:
            name = self._names.get(picture.key) or self._write(picture)
        except InputError:
            message = tr("A picture could not be read.", "그림을 읽지 못했습니다.")
            self.losses.append(loss("picture", self._job.source, picture.place, message))
            return ""
        if picture.key is not None:
            self._names[picture.key] = name
        return f"{self._job.assets}/{name}".replace("%", "%25").replace("#", "%23")

    def _write(self, picture: Picture) -> str:
        from hashlib import sha256

        data = picture.read() if picture.read else b""
        digest = sha256(data).digest()
        if digest not in self._names:
            ending = os.path.splitext(picture.name)[1].lower()
            name = f"image{len(self.paths) + 1}{ending if ending in _PICTURE_ENDINGS else '.bin'}"
            self._names[digest], self.paths[name] = name, f"{self._scratch}-{name}"
            with open(self.paths[name], "wb") as file:
                file.write(data)
        return self._names[digest]
