"""The order in which files go into one PDF."""

from sayso.commands.catalog.combine.arguments import CombineArguments
from sayso.commands.framework.context import Context
from sayso.commands.selection.ranks import natural_order
from sayso.commands.selection.wording import listed
from sayso.contract.errors import InputError, Missing
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.workspace.entry import Entry
from sayso.workspace.globs import matches
from sayso.workspace.names import folded, lineage, split_extension

_LABELS = {
    "name": ("In the order of their names", "이름순으로"),
    "modified": ("Oldest first", "오래된 것부터"),
}


def in_order(files: list[Entry], args: CombineArguments, context: Context) -> list[Entry]:
    files = _sorted(files, args.order, args, context)[:: -1 if args.reverse else 1]
    first, last = (
        [_one(name, files, context) for name in names] for names in (args.first, args.last)
    )
    return [*first, *(file for file in files if file not in (*first, *last)), *last]


def _sorted(
    files: list[Entry], order: str, args: CombineArguments, context: Context
) -> list[Entry]:
    by_name = sorted(files, key=lambda file: natural_order(split_extension(file.path)[0]))
    if order == "modified":
        return sorted(by_name, key=context.view.last_changed)
    if order == "taken":
        return _as_taken(by_name, context)
    return by_name if order else _as_given(by_name, args, context)


def _as_taken(by_name: list[Entry], context: Context) -> list[Entry]:
    """No other date stands in for an unknown one."""
    from sayso.commands.facts.files import facts_of

    taken = {file.entry: file.facts["taken"] for file in facts_of(by_name, ["taken"], context)}
    if unknown := [context.label(file.path) for file in by_name if len(taken[file]) != 1]:
        raise InputError(
            tr(
                f"It is not known when these were taken: {listed(unknown)}",
                f"찍은 날짜를 알 수 없는 파일이 있습니다: {listed(unknown)}",
            ),
            tr("Choose another order.", "다른 순서를 고르세요."),
            rule_id="fact.missing",
            offers=[Offer(tr(*_LABELS["name"]), values={"order": "name"})],
        )
    return sorted(by_name, key=lambda file: str(taken[file][0].value))


def _as_given(by_name: list[Entry], args: CombineArguments, context: Context) -> list[Entry]:
    """What one folder or pattern gives is in a file manager's order. A name given twice repeats."""
    if len(args.paths) < 2:
        return by_name
    files, above = [], {file.path: set(lineage(file.path)) | {file.path} for file in by_name}
    exact, taken = {file.path: file for file in by_name}, set()
    for typed in args.paths:
        if file := exact.get(context.resolve(typed, follow=True)):
            given = [file]
        else:
            roots = {entry.path for entry in matches(context, typed, hidden=args.hidden)}
            given = [f for f in by_name if f.path not in taken and roots & above[f.path]]
        files += given
        taken |= {file.path for file in given}
    return files + [file for file in by_name if file.path not in taken]


def _one(name: str, files: list[Entry], context: Context) -> Entry:
    """By its path, or by a part of its name that no other has."""
    path = context.resolve(name, follow=True)
    found = [file for file in files if file.path == path][:1]
    found = found or [file for file in files if folded(name) in folded(file.name)]
    if len(found) != 1:
        message = tr(
            f"{name} is not just one of the files to combine.",
            f"합칠 파일 가운데 하나로 정해지지 않습니다: {name}",
        )
        raise Missing(message, name, [context.label(file.path) for file in (found or files)[:5]])
    return found[0]


def other_orders(files: list[Entry], args: CombineArguments, context: Context) -> list[Offer]:
    """Those that would differ from the one shown."""
    offers = [
        Offer(tr(*label), values={"order": order, "reverse": False})
        for order, label in _LABELS.items()
        if _sorted(files, order, args, context) != files
    ]
    opposite = Offer(
        tr("In the opposite order", "반대 순서로"), values={"reverse": not args.reverse}
    )
    return [*offers, opposite] if files[1:] else []
