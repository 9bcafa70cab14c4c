from sayso.commands.common.listing import NAME, SIZE, marked, nothing_found
from sayso.commands.common.paging import window
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Limit, Offset, Result
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.omitting import around_omitted
from sayso.commands.selection.select import outermost, select
from sayso.commands.selection.wording import in_words
from sayso.contract.blocks import Column, Message, Table
from sayso.contract.language import Text, counted, size_text, tr
from sayso.contract.progress import track
from sayso.workspace.entry import Entry

_COLUMNS = (NAME, SIZE, Column(Text("Files", "파일 수"), "count", saved_only=True))


class DuArguments(Selection, kw_only=True):
    limit: Limit = 30
    offset: Offset = 0


def run(args: DuArguments, context: Context) -> Result:
    view = context.view
    entries = around_omitted(_parts(args, context), args, context)
    measured = [
        (entry, view.measure(entry)) for entry in track(entries, tr("Measuring", "재는 중"))
    ]
    measured.sort(key=lambda pair: (-pair[1].size, pair[0].path))
    shown, more = window(measured, args.limit, args.offset)
    rows = [(marked(entry, context.label(entry.path), {}), m.size, m.files) for entry, m in shown]
    files, size = sum(m.files for _, m in measured), sum(m.size for _, m in measured)
    total = tr(
        f"In all: {size_text(size)}, {counted(files, 'file')}",
        f"합계: {size_text(size)}, 파일 {files:,}개",
    )
    records = [
        {"path": view.bounds.show(entry.path), "type": entry.kind, "size": m.size, "files": m.files}
        for entry, m in shown
    ]
    missed = Result() if entries else nothing_found(args, context, recursive=True)
    return Result(
        blocks=[Table(Text("Sizes", "용량"), _COLUMNS, rows), *more.blocks, Message(total)],
        data={"entries": records, "total": len(entries), "size": size, "files": files},
        findings=missed.findings,
        offers=more.offers + missed.offers,
        subjects=[entry.path for entry in entries] if args.filters else [],
    )


def _parts(args: DuArguments, context: Context) -> list[Entry]:
    """One folder alone is broken down into what it holds. Hidden files take up room too."""
    if args.filters or args.paths:
        # "The largest folders" are those at hand: a deeper one is counted in its parent.
        deep = args.type in (None, "files")
        entries = outermost(select(args, context, recursive=deep))
        if args.filters or [entry.kind for entry in entries] != ["folder"]:
            return entries
        folder = entries[0].path
    else:
        folder = context.folder(".")
    return context.view.children(folder, hidden=True)


def explain(args: DuArguments) -> str:
    what = in_words(args)
    return tr(f"Shows the size of {what}", f"{what}의 용량을 표시합니다")


COMMANDS = (
    Command(
        name="du",
        arguments=DuArguments,
        summary=Text("Show what takes up space, largest first", "용량을 큰 것부터 보여 줍니다"),
        examples=("du", "du Downloads --kind pdf"),
        tasks=(Text("See what takes up space", "무엇이 용량을 차지하는지 보고 싶다"),),
        run=run,
        explain=explain,
    ),
)
