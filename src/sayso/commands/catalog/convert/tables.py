"""`convert` to XLSX and to CSV."""

from collections.abc import Iterator
from functools import partial

from sayso.commands.batch.running import FileJob, make_together
from sayso.commands.catalog.convert.arguments import ConvertArguments
from sayso.commands.catalog.convert.pages import convert_files
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.tables.options import DECIMAL_MARKS
from sayso.commands.tables.reading import decimal_offers
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.tools.made import Made, attempt
from sayso.tools.tables.converting import convert
from sayso.workspace.entry import Entry


def convert_tables(args: ConvertArguments, context: Context) -> Result:
    result = convert_files(args, context, _takes, _make)
    result.offers += decimal_offers(result.findings)
    return result


def _takes(name: str, args: ConvertArguments) -> bool:
    return is_table_file(name) or bool(args.kind)


def _make(entries: list[Entry], args: ConvertArguments, context: Context) -> list[Made]:
    jobs = [FileJob(context.source(entry)) for entry in entries]
    return [made for made, _ in make_together(_convert, (args.to, args.decimal), jobs, context)]


def _convert(settings: tuple[str, str], tasks: list[tuple[FileJob, str]]) -> Iterator[Made]:
    """In this process, as polars has threads of its own and does not survive a fork."""
    to, decimal = settings
    for (source,), scratch in track(tasks, tr("Converting", "변환하는 중"), len(tasks)):
        yield attempt(source, partial(convert, source, to, DECIMAL_MARKS[decimal], scratch))
