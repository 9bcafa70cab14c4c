import os
import re
import time
from collections import Counter
from functools import cache
from typing import Annotated

from msgspec import structs

from sayso.commands.common.staying import movable
from sayso.commands.common.templates import Template, shown
from sayso.commands.common.transfer import ConflictOption, produced
from sayso.commands.facts.roster import KeyOption, TableOption
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.ranks import natural_order
from sayso.commands.selection.select import outermost, select_some
from sayso.commands.selection.wording import in_words, place_in_words
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, counted, josa, tr
from sayso.contract.offers import Offer
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import OTHER, extension_of, kind_label
from sayso.workspace.names import (
    child,
    folded,
    is_within,
    legal_name,
    nfc,
    split_extension,
    split_path,
)
from sayso.workspace.placing import Placer, unused_path
from sayso.workspace.view import View

_DATE_FORMATS = {"month": "%Y-%m", "year": "%Y"}
_WAYS = {"kind": "종류", "extension": "확장자", "month": "월", "year": "연도", "name": "이름"}


class OrganizeArguments(Selection, kw_only=True):
    by: Annotated[
        str,
        arg(
            "kind, extension, month, year, name (its first word), or facts: {taken:%Y}/{taken:%m}",
            "kind, extension, month, year, name(첫 낱말), 또는 파일 속 값: {상호}/{작성일자:%Y}",
        ),
    ] = "kind"
    table: TableOption = ""
    key: KeyOption = ""
    into: Annotated[
        str, arg("Where the folders go, if not beside the files", "분류 폴더를 만들 다른 위치")
    ] = ""
    on_conflict: ConflictOption = "refuse"


def run(args: OrganizeArguments, context: Context) -> Result:
    view, template = context.view, _template(args)
    entries = outermost(select_some(structs.replace(args, type=args.type or "files"), context))
    entries = movable(entries, view)
    if template:
        from sayso.commands.facts.naming import chosen_facts, named

        entries.sort(key=lambda entry: natural_order(entry.path))
        files = chosen_facts(entries, template.names, args.table, args.key, context)
        found = named(files, template, "by", context)
        groups = {e: [Text(name, name) for name in names] for e, names in found.names.items()}
        return found.added_to(_sorted(_homes(groups, args, context), args, context))
    homes = _homes({e: [group] for e in entries if (group := _group(e, args.by))}, args, context)
    if args.by == "name":  # a folder for one file alone is no tidier
        sizes = Counter(homes.values())
        homes = {e: home for e, home in homes.items() if sizes[home] > 1 or view.is_folder(home)}
    return _sorted(homes, args, context)


def _template(args: OrganizeArguments) -> Template | None:
    if args.by in _WAYS and not (args.table or args.key):
        return None
    if (template := Template(args.by)).names:
        return template
    raise UsageError(
        tr(f"Cannot sort by {args.by}.", f"나눌 수 없는 기준입니다: {args.by}"),
        tr(
            f"--by takes {', '.join(_WAYS)}, or a fact in braces: {{{args.by}}}",
            f"--by에는 {', '.join(_WAYS)} 또는 중괄호에 넣은 항목을 씁니다: {{{args.by}}}",
        ),
    )


def _sorted(homes: dict[Entry, str], args: OrganizeArguments, context: Context) -> Result:
    view, first = context.view, len(context.view.staged)
    moves = {
        entry.path: child(home, entry.name)
        for entry, home in homes.items()
        if home != split_path(entry.path)[0] and not is_within(home, entry.path)
    }
    folders = sorted({split_path(target)[0] for target in moves.values()})
    for folder in folders:
        view.stage_folders(folder)
    moved = Placer(view, args.on_conflict).move_all(moves)
    offers = [
        Offer(tr(f"Sort by {way} instead", f"{korean}별로 정리"), values={"by": way})
        for way, korean in _WAYS.items()
        if way != args.by
    ]
    if not moved:
        nothing = tr("There is nothing to sort.", "더 정리할 파일이 없습니다.")
        return Result(output=nothing, offers=offers)
    return Result(
        done=tr(
            f"Sorted {counted(moved, 'file')} into {counted(len(folders), 'folder')}.",
            f"파일 {moved:,}개를 폴더 {len(folders):,}개로 정리했습니다.",
        ),
        subjects=produced(view.staged[first:]),
        offers=offers,
    )


def _homes(
    groups: dict[Entry, list[Text]], args: OrganizeArguments, context: Context
) -> dict[Entry, str]:
    """The folder that each entry belongs in. Each of its groups is a folder in the one before."""
    into = context.resolve(args.into, follow=True) if args.into else ""
    starts = context.folders_among(args.paths)

    @cache
    def subfolders_for(folder: str) -> _Subfolders:
        return subfolders(into or next((top for top in starts if is_within(folder, top)), folder))

    @cache
    def subfolders(base: str, *, is_top: bool = True) -> _Subfolders:
        return _Subfolders(base, context.view, is_top=is_top)

    def home(folder: str, nested: list[Text]) -> str:
        names = [folded(str(group)) for group in nested]
        base = subfolders_for(folder)
        if not into and list(map(folded, base.path.split(os.sep)[-len(names) :])) == names:
            return base.path  # it was sorted before
        for group in nested[:-1]:
            base = subfolders(base.named(group), is_top=False)
        return base.named(nested[-1])

    return {entry: home(split_path(entry.path)[0], nested) for entry, nested in groups.items()}


class _Subfolders:
    """A folder that is there is used again, in any letter case and in either language."""

    def __init__(self, base: str, view: View, *, is_top: bool) -> None:
        self.path, self._view = base, view
        inside = view.children(base) if view.is_folder(base) else []
        folders = sorted((entry.name, entry.path) for entry in inside if entry.kind == "folder")
        folders += [(split_path(base)[1], base)] if is_top else []
        self._paths = {folded(name): path for name, path in folders}

    def named(self, group: Text) -> str:
        for name in (str(group), *group):
            if path := self._paths.get(folded(name)):
                return path
        path = child(self.path, str(group))
        spare = child(self.path, f"{group} (2)")  # where a file has the name
        if self._view.occupant(path):
            path = spare if self._view.is_folder(spare) else unused_path(self._view, path)
        return self._paths.setdefault(folded(str(group)), path)


def _group(entry: Entry, by: str) -> Text | None:
    if by == "kind":
        return kind_label(entry.name)
    if by in _DATE_FORMATS:
        name = time.strftime(_DATE_FORMATS[by], time.localtime(max(entry.modified, 0)))
    else:  # Windows reserves `aux` and `prn`
        name = legal_name(_first_word(entry.name) if by == "name" else extension_of(entry.name))
    if name:
        return Text(name, name)
    return None if by == "name" else OTHER


def _first_word(name: str) -> str:
    """A date or a number in front is no word, and one at its end is no part of it."""
    word = re.search(r"\d*[^\W\d_]+(?:\d+[^\W\d_]+)*", split_extension(nfc(name))[0])
    return word[0] if word else ""


def explain(args: OrganizeArguments) -> str:
    what, place = in_words(args, inside=True), place_in_words(args.into)
    where = tr(f", in {place}", f"{place} 안의 ") if args.into else ""
    return tr(
        f"Sorts {what} into folders by {shown(args.by)}{where}",
        f"{josa(what, '을/를')} {where}{_WAYS.get(args.by) or shown(args.by)}별 폴더로 정리합니다",
    )


COMMANDS = (
    Command(
        name="organize",
        arguments=OrganizeArguments,
        summary=Text(
            "Sort files into folders by kind, extension, month, year, name or a value inside them",
            "파일을 종류, 확장자, 월, 연도, 이름, 파일 속 값별 폴더로 정리합니다",
        ),
        examples=(
            "organize Downloads --dry-run",
            "organize Pictures --by month",
            'organize Pictures --by "{taken:%Y}/{taken:%m}"',
        ),
        tasks=(Text("Tidy a folder", "어질러진 폴더를 정리하고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
