import os
import re

from sayso.commands.catalog.rename.new_names import RenameArguments, new_name, new_names
from sayso.commands.common.templates import Template, shown
from sayso.commands.common.transfer import produced
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.ranks import natural_order
from sayso.commands.selection.select import select, select_some
from sayso.commands.selection.wording import in_words
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, folded, split_path
from sayso.workspace.placing import Placer

_COPY_NUMBER = re.compile(r" \(\d+\)(?=(?:\.\w+)?$)")
_EDITS = {
    "to": Text("named {to}", "새 이름 {to}"),
    "table": Text("by {0.table}", "{0.table} 참고"),
    "replace": Text('"{0.replace}" becomes "{0.with_}"', '"{0.replace}" → "{0.with_}"'),
    "stem": Text('named "{0.stem}"', '새 이름 "{0.stem}"'),
    "number": Text("numbered", "번호 붙임"),
    "case": Text("{0.case} case", "{case}로"),
    "extension": Text("extension {0.extension}", "확장자 {0.extension}"),
    "date": Text("the date {place}", "{place} 날짜"),
    "prefix": Text('"{0.prefix}" in front', '앞에 "{0.prefix}"'),
    "suffix": Text('"{0.suffix}" at the end', '뒤에 "{0.suffix}"'),
    "append": Text('"{0.append}" after the extension', '확장자 뒤에 "{0.append}"'),
    "fix_hangul": Text("split Hangul joined", "분리된 한글 자모 합침"),
}
_DATE_PLACES = {"front": Text("in front", "앞에"), "end": Text("at the end", "뒤에")}
_CASES = {"lower": "소문자", "upper": "대문자", "title": "첫 글자만 대문자"}


def run(args: RenameArguments, context: Context) -> Result:
    if args.date_at == "end" and not args.date:
        raise UsageError(
            tr("Say which date.", "어느 날짜를 붙일지 지정하세요."),
            tr("Add --date modified or --date today.", "--date modified나 today를 붙이세요."),
            offers=[
                Offer(
                    tr("The day it was last changed", "수정한 날짜"), values={"date": "modified"}
                ),
                Offer(tr("Today", "오늘 날짜"), values={"date": "today"}),
            ],
        )
    if not _edits(args) or (args.with_ and not args.replace):
        raise UsageError(
            tr("Say how the names should change.", "이름을 어떻게 바꿀지 지정하세요."),
            tr(
                "Add --prefix, or --replace OLD --with NEW. For one file: mv OLD NEW",
                "--prefix나 --replace 옛글 --with 새글을 붙이세요. 파일 하나는: mv 옛이름 새이름",
            ),
        )
    if args.to or args.table or args.key:
        return _by_facts(args, context)
    entries = _entries(args, context)
    return _renamed(dict(zip(entries, new_names(entries, args), strict=True)), args, context)


def _by_facts(args: RenameArguments, context: Context) -> Result:
    from sayso.commands.facts.naming import chosen_facts, named

    template = Template(args.to)
    if args.stem or args.number or not args.to or re.search(r"/(?![^{]*\})", args.to):
        raise UsageError(
            tr(
                "A name made of facts is one template, with no folder in it.",
                "파일 속 값으로 짓는 이름은 폴더가 없는 틀 하나로 지정합니다.",
            ),
            tr(
                "Give --to alone, with {n} for a number. `organize --by` makes folders.",
                "--to만 쓰고 번호는 {n}으로 넣으세요. 폴더는 `organize --by`로 만듭니다.",
            ),
        )
    files = chosen_facts(_entries(args, context), template.names, args.table, args.key, context)
    found = named(files, template, "to", context, args.start)
    # A format such as `%Y/%m` parts the name, and a name holds no slash.
    names = {e: new_name(e, args, filled="_".join(parts)) for e, parts in found.names.items()}
    # What was numbered the last time keeps its number.
    taken = {folded(entry.path) for entry, name in names.items() if name == entry.name}
    names = {
        entry: name
        for entry, name in names.items()
        if _COPY_NUMBER.sub("", entry.name) != name
        or folded(child(split_path(entry.path)[0], name)) not in taken
    }
    return found.added_to(_renamed(names, args, context))


def _renamed(names: dict[Entry, str], args: RenameArguments, context: Context) -> Result:
    moves = [
        (entry.path, child(split_path(entry.path)[0], name))
        for entry, name in names.items()
        if name != entry.name
    ]
    # What is inside a folder goes first, while its path still holds.
    moves.sort(key=lambda move: -move[0].count(os.sep))
    first = len(context.view.staged)
    renamed = Placer(context.view, args.on_conflict).move_all(dict(moves))
    if not renamed:
        return Result(output=tr("No name would change.", "바뀔 이름이 없습니다."))
    return Result(
        done=tr(f"Changed {counted(renamed, 'name')}.", f"이름 {renamed:,}개를 바꿨습니다."),
        subjects=produced(context.view.staged[first:]),
    )


def _entries(args: RenameArguments, context: Context) -> list[Entry]:
    """In the order for numbering: that of the ranking, or else of a file manager."""
    entries = select_some(args, context, look_inside=_looks_inside(args), folders=args.fix_hangul)
    if args.fix_hangul and args.paths and not args.filters:
        entries = list({entry.path: entry for entry in select(args, context) + entries}.values())
    if args.newest or args.oldest or args.largest or args.smallest:
        return entries
    return sorted(entries, key=lambda entry: natural_order(entry.path))


def _looks_inside(args: RenameArguments) -> bool:
    return bool(args.recursive or args.to) or args.fix_hangul


def _edits(args: RenameArguments) -> list[str]:
    wordings = (str(wording) for name, wording in _EDITS.items() if getattr(args, name))
    case, place = _CASES.get(args.case or ""), str(_DATE_PLACES[args.date_at])
    to = shown(args.to)
    return [wording.format(args, case=case, place=place, to=to) for wording in wordings]


def explain(args: RenameArguments) -> str:
    what, how = in_words(args, inside=_looks_inside(args)), ", ".join(_edits(args))
    return tr(f"Renames {what}: {how}", f"{what}의 이름을 바꿉니다: {how}")


COMMANDS = (
    Command(
        name="rename",
        arguments=RenameArguments,
        summary=Text(
            "Rename many files by a rule; for one, use mv",
            "여러 파일의 이름을 규칙대로 바꿉니다 (하나는 mv)",
        ),
        examples=(
            "rename Pictures --kind images --date modified --dry-run",
            'rename "Downloads/*.pdf" --replace " " --with _',
            "rename Documents -r --fix-hangul",
            'rename Pictures --to "{taken:%Y%m%d}_{name}"',
        ),
        tasks=(Text("Rename many files at once", "여러 파일의 이름을 한꺼번에 바꾸고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
