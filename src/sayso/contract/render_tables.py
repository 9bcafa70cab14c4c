"""A report as tables: Markdown, HTML and CSV. Whatever came from a file stays text."""

import csv
import html
import io
import re
from typing import NamedTuple

import msgspec

from sayso.contract.language import current_language
from sayso.contract.report import Finding, Report
from sayso.contract.screen import printable

_STYLE = (
    ":root{color-scheme:light dark}body{font:15px/1.5 system-ui,sans-serif;margin:2rem}"
    "table{border-collapse:collapse}td,th{border:1px solid #8886;padding:.3rem .6rem;"
    "text-align:left;vertical-align:top;white-space:pre-wrap}th{background:#8882}"
)


class Grid(NamedTuple):
    """A table whose cells are printable text."""

    name: str
    header: list[str]
    rows: list[list[str]]


def _tables(report: Report) -> list[Grid]:
    """The findings, then each list of objects in `data`."""
    lists = {"findings": report.findings, **report.data}
    tables = []
    for name, value in lists.items():
        records = msgspec.to_builtins(value) if isinstance(value, list) else []
        if records and isinstance(records[0], dict):
            cells = (pair for record in records for pair in record.items())
            header = [*{key: 0 for key, cell in cells if not isinstance(cell, list | dict)}]
            rows = [[_cell(record.get(key)) for key in header] for record in records]
            tables.append(Grid(name, header, rows))
    return tables


def _cell(value: object) -> str:
    return "" if value is None else printable(str(value))


def _heading(report: Report) -> str:
    return printable(": ".join(filter(None, (report.tool, report.title))))


def _output(report: Report, tables: list[Grid]) -> str:
    """The plain output, unless a table already says the same."""
    repeated = any(table.name not in ("findings", "changes") for table in tables)
    return "" if repeated else printable(report.data.get("output", ""))


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#$]", r"\\\g<0>", text).replace("\n", "<br>")


def markdown_table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *([*map(markdown_text, row)] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def markdown_report(report: Report, footer: str) -> str:
    tables = _tables(report)
    parts = [f"# {markdown_text(_heading(report))}"]
    if output := _output(report, tables):
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", output))])
        parts.append(f"{fence}\n{output}\n{fence}")
    for name, header, rows in tables:
        parts += [f"## {name}", markdown_table(header, rows)]
    return "\n\n".join(filter(None, [*parts, footer]))


def html_report(report: Report, footer: str) -> str:
    tables = _tables(report)
    return html_page(_heading(report), _output(report, tables), tables, footer)


def html_page(heading: str, text: str, tables: list[Grid], footer: str = "") -> str:
    def row(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    heading = html.escape(heading)
    parts = [
        f'<!doctype html><html lang="{current_language()}"><meta charset="utf-8">',
        f"<title>{heading}</title><style>{_STYLE}</style><h1>{heading}</h1>",
        f"<pre>{html.escape(text)}</pre>",
    ]
    for name, header, rows in tables:
        parts += [
            f"<h2>{html.escape(name)}</h2><table>",
            row(header, "th"),
            *(row(r, "td") for r in rows),
        ]
        parts.append("</table>")
    return "\n".join([*parts, f"<p>{html.escape(footer)}</p></html>"])


def csv_report(report: Report) -> str:
    """One table: the findings where there are any, else the typed results, else the output."""
    tables = _tables(report)
    lines = [[line] for line in printable(report.data.get("output", "")).splitlines()]
    if tables:
        table = tables[0]
    elif lines:
        table = Grid("", ["output"], lines)
    else:
        table = Grid("", list(Finding.__struct_fields__), [])
    return csv_text(table)


def csv_text(table: Grid) -> str:
    """With the byte order mark that Excel needs."""
    text = io.StringIO()
    csv.writer(text).writerows([table.header, *([*map(inert, row)] for row in table.rows)])
    return "\ufeff" + text.getvalue()


def inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    runs = re.match(r"\s*[=+\-@]", cell) and not re.fullmatch(r"[+-]?[\d,]*\.?\d+", cell)
    return "'" + cell if runs else cell
