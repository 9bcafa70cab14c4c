"""The four document tools as Python functions.

Each returns the command's report, and raises `SaysoError` where the command would exit 2 or 3.
`options` are the command's other options, with `_` for `-`. What they write is journaled.
"""

import os

from sayso.commands.framework.step import make_step
from sayso.contract.report import Report
from sayso.session.session import Session

Path = str | os.PathLike[str]


def doc2md(*paths: Path, out_dir: Path = "", dry_run: bool = False, **options: object) -> Report:
    """Convert documents, or folders of them, to Markdown."""
    return _run("doc2md", dry_run, options | {"paths": [*paths], "out_dir": out_dir})


def fieldcheck(data: Path, rules: Path = "", *, dry_run: bool = False, **options: object) -> Report:
    """Check a table against rules."""
    return _run("fieldcheck validate", dry_run, options | {"data": data, "rules": rules})


def design_diff(old: Path, new: Path, **options: object) -> Report:
    """Compare two versions of a document, or two folders."""
    return _run("design-diff", False, options | {"files": [old, new]})


def office_replace(
    *paths: Path,
    old: str | None = None,
    new: str | None = None,
    rules: Path = "",
    out_dir: Path = "",
    dry_run: bool = False,
    **options: object,
) -> Report:
    """Write copies of documents with `old` replaced by `new`, or by a file of `rules`."""
    values = {"paths": [*paths], "from": old, "to": new, "rules": rules, "out_dir": out_dir}
    return _run("office-replace", dry_run, options | values)


def _run(command: str, dry_run: bool, values: dict[str, object]) -> Report:
    given = {name: _plain(value) for name, value in values.items() if value is not None}
    step = make_step(command, **given)
    session = Session(None)
    plan = session.preview([step]) if dry_run else session.run([step])
    if plan.error:
        raise plan.error
    return plan.command_report()


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return os.fspath(value) if isinstance(value, os.PathLike) else value
