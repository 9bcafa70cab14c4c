import re

from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder, Unclear
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr
from sayso.workspace.entry import Entry
from sayso.workspace.names import split_path
from sayso.workspace.version_marks import in_order, marks_of

_BASE_FOLLOWS = r"(?:compared (?:to|with)|against|than|since|relative to) (?:the )?$"
_RECORDS = (r"statement|\bbank|통장|은행|카드 ?내역|거래 ?내역", r"ledger|\bbooks\b|장부|원장")
_AT_ONCE = 60  # seconds within which two files were only copied together


def prepare(request: Request, _: Finder) -> Request:
    """A statement and a ledger are two records of the same things, and no two versions."""
    names = [name.text.lower() for name in request.all("file", "old")]
    sides = [[bool(re.search(sort, name)) for name in names] for sort in _RECORDS]
    are_two_sorts = len(names) == 2 and sides[0] != sides[1] and all(map(any, sides))
    return request.as_verb("reconcile") if are_two_sorts else request


def finish(draft: Draft) -> list[Step]:
    values, paths = draft.values, draft.paths
    named = [paths.view.entry(paths.resolve(label)) for label in values["paths"]]
    files = [*filter(None, named)] if len(named) == 2 and all(named) else draft.chosen()
    files = _latest_of_their_series(files, draft) if "newest" in values else files
    if base := "before" in values and paths.view.entry(paths.resolve(values["before"])):
        files = [base, *(one for one in files if one.path != base.path)]
    if len(files) != 2:
        raise Unclear(tr("Which two should I compare?", "어느 두 개를 비교할까요?"), "file")
    files = files if base else _from_old_to_new(files, draft)
    extra = {key: values[key] for key in values.keys() & {"key", "fail_on"}}
    return [make_step("design-diff", files=[paths.label(one.path) for one in files], **extra)]


def _from_old_to_new(files: list[Entry], draft: Draft) -> list[Entry]:
    """As their names say, or else the sentence, or else their dates, or else as they were named."""
    named = draft.request.all("file")
    if names := in_order([one.name for one in files]):
        return sorted(files, key=lambda one: names.index(one.name))
    if len(named) == 2 and re.search(_BASE_FOLLOWS, named[1].before):
        return files[::-1]
    if abs(files[0].modified - files[1].modified) > _AT_ONCE:
        return sorted(files, key=lambda one: one.modified)
    if len(named) == 2:
        return files
    labels = ", ".join(draft.paths.label(one.path) for one in files)
    raise Unclear(tr(f"Which is the older? {labels}", f"어느 쪽이 이전 것인가요? {labels}"), "old")


def _latest_of_their_series(files: list[Entry], draft: Draft) -> list[Entry]:
    """Last week's report is not the latest for having been saved again."""
    if len(series := {(split_path(e.path)[0], marks_of(e.name).series) for e in files}) != 1:
        return files
    [(folder, stem)] = series
    alike = {
        e.name: e for e in draft.paths.view.children(folder) if marks_of(e.name).series == stem
    }
    return [alike[name] for name in in_order([*alike])[-len(files) :]] or files
