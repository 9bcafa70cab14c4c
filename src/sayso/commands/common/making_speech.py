"""What the spoken commands that make files share: the format, the output, the pages."""

import re

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Draft, Finder, NotYet
from sayso.workspace.names import split_extension, split_path

_FORMATS = {
    "pdf": r"pdf|피디에프|피뎁",
    "png": r"png",
    "jpg": r"jpe?g|제이피지|이미지|그림|사진|image|picture|photo",
    "csv": r"csv",
    "xlsx": r"엑셀|excel|xls|sheet|workbook|시트|^표$|table",
    "txt": r"txt|텍스트|text|메모장",
    "html": r"html|웹|web|page",
}
TABLES = (".xlsx", ".xls", ".csv", ".tsv")
# Each file is to give a file of its own.
ONE_EACH = re.compile(
    r"\b(?:one|an?) (?:\w+ )?(?:each|apiece|per (?!page|sheet)\w+)"
    r"|\beach (?:\w+ ){0,2}(?:as|to|into)\b|\b(?:its|their) own|separate(?:ly)?|individual(?:ly)?"
    r"|각각|(?:한 ?)?[장개]당"
    r"|하나씩|한 ?(?:파일|장|개)씩|따로(?:따로)?"
)
_PAGE_WORDS = {
    r"^(?=\d+ ?(?:쪽|페이지|장)까지)": "1-",
    "second": "2", "third": "3", "홀수": "odd", "짝수": "even",
    r"부터|에서|이후|~|–|\b(?:to|through|thru|onwards?|on)\b": "-",
    r"이?랑|하고|[와과&]|\band\b": ",",
    r"끝|마지막|\bend\b": "last",
    r"(?<=\d) (?=\d)": ",",
    r"쪽|페이지|장|까지|pages?|the|p\b| ": "",
}  # fmt: skip


def format_of(draft: Draft, *possible: str) -> str:
    """The one that was said, if any. To make another is a job that sayso cannot do."""
    said = draft.values.pop("format", "").lower()
    found = next((one for one in possible if re.search(_FORMATS[one], said)), "")
    if said and not found:
        raise NotYet("convert")
    return found


def formats_in(words: str) -> list[str]:
    """Those that are named by their extension or their program."""
    found = re.findall(r"(?<![a-z.])(pdf|png|jpe?g|csv|xlsx|excel|엑셀)(?![a-z])", words.lower())
    return list(
        dict.fromkeys(next(f for f in _FORMATS if re.search(_FORMATS[f], w)) for w in found)
    )


def names_a_table(name: Phrase, finder: Finder) -> bool:
    """Whether it is the whole name of one table, and of nothing else."""
    found = list(name.paths) or finder.called(name.plain.rpartition("/")[2], whole=True)
    return len(found) == 1 and found[0].lower().endswith(TABLES)


def is_to_be_shrunk(request: Request) -> bool:
    """To "get" files under a size "each" is to make them so, and not to pick those that are."""
    is_of_each = re.search(r"[km]b each\b", request.text) and request.all("smaller")
    return bool(is_of_each and request.says(r"^\W*(?:□ \W*)?(?:get|bring) the"))


def is_one_each(request: Request) -> bool:
    return bool(ONE_EACH.search(request.without("file", "part", "in", "to", "new", "why").text))


def with_csv_as_excel(draft: Draft) -> None:
    """People call a CSV an Excel file too. One that is named like a workbook is only its export."""
    books = draft.chosen() if draft.values.get("kind") == ["excel"] else []
    folders = {split_path(book.path)[0] for book in books}
    beside = [entry.name for folder in folders for entry in draft.paths.view.children(folder)]
    stems = {split_extension(name)[0] for name in beside if name.lower().endswith(".csv")}
    if stems and stems.isdisjoint(split_extension(book.name)[0] for book in books):
        draft.values["kind"] = ["excel", ".csv"]


def settle_output(draft: Draft, extension: str, default_name: str = "") -> None:
    """Sets `output` from the name and folder that were said. A name that is free is the default."""
    values = draft.values
    name, folder = values.pop("output", ""), values.pop("folder", "").removeprefix("./")
    if name and not split_extension(name)[1]:
        name += extension
    elif not name and default_name:
        names = (f"{default_name}{f' ({n})' * (n > 1)}{extension}" for n in range(1, 1000))
        name = next(
            one for one in names if not draft.paths.view.entry(draft.paths.resolve(folder + one))
        )
    values |= {"output": folder + name} if folder + name else {}


def pages_of(draft: Draft) -> str:
    """Those that were said, as they would be typed."""
    values = draft.values
    listed = str(values.pop("pages", "")).lower()
    for words, typed in _PAGE_WORDS.items():
        listed = re.sub(words, typed, listed)
    leading, trailing = values.pop("leading", 0), values.pop("trailing", 0)
    parts = (
        f"1-{leading}" if leading > 1 else "1" * leading,
        re.sub(",+", ",", listed).strip(","),
        f"r{trailing}-last" if trailing > 1 else "last" * trailing,
    )
    return ",".join(filter(None, parts))


def endings_of(draft: Draft) -> set[str]:
    """Those of the chosen files, and of the files in the chosen folders."""
    view = draft.paths.view
    entries = (
        e
        for one in draft.chosen()
        for e in (view.children(one.path) if one.kind == "folder" else [one])
    )
    return {split_extension(entry.name)[1].lower() for entry in entries if entry.kind == "file"}
