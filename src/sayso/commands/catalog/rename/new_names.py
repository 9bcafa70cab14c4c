"""The new name of each file in a bulk rename."""

import re
import time
from typing import Annotated, Literal

from msgspec import field

from sayso.commands.common.expressions import typed_expression
from sayso.commands.common.transfer import ConflictOption
from sayso.commands.facts.roster import KeyOption, TableOption
from sayso.commands.framework.declaration import arg
from sayso.commands.selection.arguments import Selection
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.documents.groups import check_groups
from sayso.workspace.entry import Entry
from sayso.workspace.names import check_new_name, nfc, split_extension


class RenameArguments(Selection, kw_only=True):
    to: Annotated[
        str,
        arg(
            "A name made of facts, such as {taken}_{name}",
            "파일 속 값으로 지을 이름 (예: {작성일자}_{상호})",
        ),
    ] = ""
    table: TableOption = ""
    key: KeyOption = ""
    prefix: Annotated[str, arg("Put this in front", "이름 앞에 붙일 글")] = ""
    suffix: Annotated[str, arg("Put this before the extension", "확장자 앞에 붙일 글")] = ""
    append: Annotated[str, arg("Put this after the extension", "확장자 뒤에 붙일 글")] = ""
    replace: Annotated[str, arg("Text in the name to replace", "이름에서 바꿀 글")] = ""
    with_: Annotated[str, arg("What replaces it; may be empty", "바꿔 넣을 글 (없으면 지움)")] = (
        field(default="", name="with")
    )
    regex: Annotated[
        bool, arg("--replace is a regular expression; \\1 is its group", "--replace가 정규식임")
    ] = False
    stem: Annotated[
        str, arg("A new name, numbered if there are several", "새 이름 (여러 개면 번호를 붙임)")
    ] = ""
    number: Annotated[bool, arg("Number them: 01_, 02_", "번호를 붙임: 01_, 02_")] = False
    start: Annotated[int, arg("The first number", "시작 번호", minimum=0)] = 1
    date: Annotated[Literal["modified", "today"] | None, arg("Add this date", "붙일 날짜")] = None
    date_at: Annotated[Literal["front", "end"], arg("Where the date goes", "날짜를 붙일 자리")] = (
        "front"
    )
    case: Annotated[
        Literal["lower", "upper", "title"] | None, arg("Change the letter case", "대소문자 바꾸기")
    ] = None
    extension: Annotated[str, arg("A new extension", "새 확장자")] = ""
    fix_hangul: Annotated[
        bool, arg("Join Hangul that macOS took apart", "자모가 분리된 한글 이름을 고침")
    ] = False
    on_conflict: ConflictOption = "refuse"


def new_names(entries: list[Entry], args: RenameArguments) -> list[str]:
    numbered = args.number or (args.stem and len(entries) > 1)
    digits = max(2, len(str(args.start + len(entries) - 1)))
    return [
        new_name(entry, args, f"{number:0{digits}}" if numbered else "")
        for number, entry in enumerate(entries, args.start)
    ]


def new_name(entry: Entry, args: RenameArguments, number: str = "", filled: str = "") -> str:
    """`filled` is the template of `--to`, with the facts of this file."""
    old = nfc(entry.name)
    stem, extension = (old, "") if entry.kind == "folder" else split_extension(old)
    if filled:
        stem = _without_extension(filled, extension)
    if args.replace:
        stem, extension = _replaced(stem, extension, args)
    if args.stem:
        stem = _without_extension(args.stem, extension)
        stem += f"_{number}" if number and not stem.endswith(("_", "-", " ")) else number
    elif number:
        stem = f"{number}_{stem}"
    if args.case:
        stem = _in_case(stem, args.case)
        extension = extension.lower() if args.case == "lower" else extension
    if args.extension and entry.kind != "folder":
        extension = "." + args.extension.lstrip("*.")
    if args.date:
        moment = entry.modified if args.date == "modified" else time.time()
        day = time.strftime("%Y-%m-%d", time.localtime(max(moment, 0)))
        if args.date_at == "end":
            stem = stem if stem.endswith(day) else f"{stem}_{day}"
        else:
            stem = stem if stem.startswith(day) else f"{day}_{stem}"
    stem = args.prefix + stem + args.suffix
    if not stem.strip():
        raise Refused(
            tr(f"Nothing would be left of the name {old}.", f"이름이 남지 않게 됩니다: {old}"),
            tr("Give --with some text.", "--with로 바꿔 넣을 글을 지정하세요."),
            rule_id="name.illegal",
        )
    name = nfc(stem + extension + args.append)
    if name == old:
        return name if args.fix_hangul else entry.name
    check_new_name(name)
    return name


def _without_extension(name: str, extension: str) -> str:
    has_it = extension and name.lower().endswith(extension.lower())
    return name[: -len(extension)] if has_it else name


def _replaced(stem: str, extension: str, args: RenameArguments) -> tuple[str, str]:
    """An extension is touched only by a pattern that spells out all of it, dot and all."""
    pattern = nfc(args.replace) if args.regex else re.escape(nfc(args.replace))
    template = args.with_ if args.regex else args.with_.replace("\\", r"\\")
    if not args.regex and split_extension(f"_{args.replace}")[1]:
        pattern += "(?![A-Za-z])"  # nor is `.htm` in `a.html.bak`
    name = stem + extension
    with typed_expression([pattern] if args.regex else []):
        check_groups(re.compile(pattern), template)
        if not (extension and re.search(r"\\\.[\w(\[]", pattern)) or re.search(pattern, stem):
            return _substituted(pattern, template, stem), extension
        new = split_extension(_substituted(pattern, template, name))
        spans = [found.span() for found in re.finditer(pattern, name)]
    is_whole = any(start <= name.rindex(".") and end == len(name) for start, end in spans)
    return new if is_whole or new[1] == extension else (stem, extension)


def _substituted(pattern: str, template: str, text: str) -> str:
    """As sed does it. `re.sub` matches `(.*)` a second time, on the nothing after the name."""
    last_end = -1

    def replacement(found: re.Match[str]) -> str:
        nonlocal last_end
        is_echo, last_end = found.end() == last_end, found.end()
        return "" if is_echo else found.expand(template)

    return re.sub(pattern, replacement, text)


def _in_case(stem: str, case: str) -> str:
    if case == "title":  # `str.title` would give "Kim'S 2Nd"
        return re.sub(r"[^\W_]+('[^\W_]+)?", lambda word: word[0].capitalize(), stem)
    return stem.lower() if case == "lower" else stem.upper()
