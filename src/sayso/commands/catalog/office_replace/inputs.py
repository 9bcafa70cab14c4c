"""Which files are read, and the folder that their copies go to."""

import os
import re
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from sayso.commands.common.outputs import output_folder
from sayso.commands.framework.context import Context
from sayso.commands.selection.select import select_some
from sayso.commands.selection.wording import listed
from sayso.contract.errors import InputError, UsageError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.tools.office_replace.leftovers.needles import needles_for
from sayso.tools.office_replace.rules import Rules
from sayso.workspace import journal
from sayso.workspace.entry import CLUTTER, Entry
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import child, is_within, legal_name, split_extension, split_path

if TYPE_CHECKING:
    from sayso.commands.catalog.office_replace.arguments import ReplaceArguments

_SUFFIX = "replaced"
_EARLIER_OUTPUT = re.compile(rf"[/\\_]{_SUFFIX}(?: \(\d+\))?[/\\]")


class Inputs(NamedTuple):
    files: list[Entry]
    root: str  # the folder whose structure the output mirrors
    out: str
    findings: list[Finding]


def find_inputs(args: "ReplaceArguments", context: Context, rules: Rules) -> Inputs:
    if not (args.paths or args.filters or args.recursive):
        raise UsageError(
            tr("Say which folder or file.", "폴더나 파일을 지정하세요."),
            tr("For this folder: office-replace . …", "현재 폴더 전체: office-replace . …"),
        )
    view = context.view
    named = [context.resolve(typed, follow=True) for typed in args.paths or ["."]]
    found = select_some(args, context, look_inside=True)
    folders = [path for path in named if view.is_folder(path)]
    root = _common_folder([*folders, *(split_path(entry.path)[0] for entry in found)])
    if args.out_dir:
        out = output_folder(args.out_dir, "-o", context)
        _check_apart(out, root, args.out_dir)
    else:
        out = _new_folder(root, root in folders, found, context, rules)
    rules_file = context.resolve(args.rules, follow=True) if args.rules else ""

    def is_input(entry: Entry) -> bool:
        if is_owner_file(entry.name) or entry.name in CLUTTER or is_within(entry.path, out):
            return False
        is_earlier = _EARLIER_OUTPUT.search(entry.path, len(root)) and entry.path not in named
        return entry.path != rules_file and not (
            is_earlier and journal.wrote("office-replace", entry.path, entry.stamp)
        )

    wanted = [entry for entry in found if entry.kind != "folder" and is_input(entry)]
    files = view.downloaded([entry for entry in wanted if entry.kind == "file"])
    findings = [_unchecked(notice) for notice in view.take_notices()]
    if not (files or findings):
        raise InputError(
            tr("There is no file to replace in.", "바꿀 파일이 없습니다."),
            tr("-r looks in subfolders.", "하위 폴더까지 보려면 -r을 쓰세요."),
            rule_id="selection.empty",
        )
    unread = [entry for entry in wanted if entry.kind != "file"]
    if not args.recursive:
        unread += [e for path in folders for e in view.children(path) if e.kind == "folder"]
    labels = [context.label(e.path) for e in unread if e.path != out and e.path not in folders]
    return Inputs(files, root, out, findings + _not_entered(sorted(labels)))


def _common_folder(folders: list[str]) -> str:
    try:
        return os.path.commonpath(set(folders))
    except ValueError as error:
        raise UsageError(
            tr("The files are on different drives.", "파일이 서로 다른 드라이브에 있습니다."),
            tr("Run it once for each drive.", "드라이브마다 따로 실행하세요."),
        ) from error


def _check_apart(out: str, root: str, typed: str) -> None:
    if is_within(root, out):
        raise UsageError(
            tr(
                f"The output folder holds the originals: {typed}",
                f"저장할 폴더 안에 원본이 있습니다: {typed}",
            ),
            tr("Choose a new folder, such as -o out.", "-o out처럼 새 폴더를 지정하세요."),
        )


def _new_folder(
    root: str, is_named: bool, found: list[Entry], context: Context, rules: Rules
) -> str:
    """`Contracts_replaced` beside `Contracts`. It is not named after a name with the old text."""
    above, name = split_path(root)
    if not is_named or root == context.scope or not name:
        is_one_file = len(found) == 1 and not is_named
        above, name = root, split_extension(found[0].name)[0] if is_one_file else ""
    is_usable = name and not needles_for(rules).in_text(name)
    stem = legal_name(f"{name}_{_SUFFIX}") if is_usable else _SUFFIX
    paths = (child(above, f"{stem} ({number})" if number > 1 else stem) for number in count(1))
    return next(path for path in paths if not context.view.occupant(path))


def _unchecked(notice: Finding) -> Finding:
    """To other commands an unread folder or file is a warning. Here it may hide the old text."""
    remedy = tr(
        "Make it readable here, then run this again.", "읽을 수 있게 한 뒤 다시 실행하세요."
    )
    notice.rule_id, notice.severity = "replace.unchecked", "error"
    notice.suggestion = notice.suggestion or remedy
    return notice


def _not_entered(labels: list[str]) -> list[Finding]:
    message = tr(
        f"These subfolders and links were not read: {listed(labels, 10)}",
        f"읽지 않은 하위 폴더와 링크가 있습니다: {listed(labels, 10)}",
    )
    remedy = tr(
        "-r reads subfolders. Name a link to follow it.", "하위 폴더는 -r, 링크는 직접 지정하세요."
    )
    return [Finding("replace.not_entered", "warning", message, suggestion=remedy)] if labels else []
