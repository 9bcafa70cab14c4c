"""`--where`: the files whose facts meet a condition, in the language of fieldcheck's rules."""

from sayso.commands.facts.files import FileFacts, facts_of
from sayso.commands.facts.reporting import notice_doubts
from sayso.commands.framework.context import Context
from sayso.documents.facts.model import printed
from sayso.documents.tables import DataTable
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.expression import compile_condition
from sayso.tools.fieldcheck.syntax import parse
from sayso.workspace.entry import Entry


def meeting(entries: list[Entry], condition: str, context: Context) -> list[Entry]:
    """A file that cannot be judged is left out, and named."""
    names = parse(condition).columns
    _answers([], names, condition)  # a mistake in it is told before any file is read
    files = facts_of(entries, names, context, depend=False)
    kept = []
    for file, answer in zip(files, _answers(files, names, condition), strict=True):
        is_unread = bool(file.cause) and not all(file.facts.values())
        is_ambiguous = any(len(facts) > 1 for facts in file.facts.values())
        is_judged = answer is not None and not (is_unread or is_ambiguous)
        notice_doubts(file, context, only_ocr=is_judged)
        if is_judged and answer:
            kept.append(file.entry)
    return kept


def _answers(files: list[FileFacts], names: list[str], condition: str) -> list[bool | None]:
    rows = [
        (
            number,
            [printed(facts[0].value) if len(facts) == 1 else "" for facts in file.facts.values()],
        )
        for number, file in enumerate(files)
    ]
    # Counted in records, no row is taken for a heading or a total.
    columns = Columns(DataTable(header=names, rows=rows, counted_in="record"))
    test = compile_condition(condition, columns)
    return [one for batch in columns.batches() for one in batch.select(test).to_series()]
