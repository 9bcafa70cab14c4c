"""One file: its masked copy in a scratch folder, or why it has none."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field, structs

from sayso.contract.errors import explained
from sayso.contract.language import Text, tr
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.office_replace.leftovers.remedies import REMEDIES
from sayso.tools.personal.finding.scan import PACKAGES, Scan, Sighting
from sayso.tools.personal.finding.values import hidden
from sayso.tools.personal.kinds import NAMES, STAR_IN_NAMES, Kind
from sayso.tools.personal.masking.rewriting import masked_package, masked_text_file
from sayso.workspace.names import split_extension

_BY_HAND = Text(
    "Remove it by hand in a copy of the file, and mask that.",
    "파일의 사본에서 그곳을 직접 지운 뒤 다시 가리세요.",
)
_JOIN_CELLS = Text(
    "It is spread over several cells. In a copy of the file, put it into one, and mask that.",
    "여러 칸에 나뉘어 있습니다. 파일의 사본에서 한 칸에 모아 적은 뒤 다시 가리세요.",
)
_REMEDIES = {
    "pivot": Text(
        "In a copy of the file, replace the PivotTable with its values, and mask that.",
        "파일의 사본에서 피벗 테이블을 값으로 붙여 넣어 없앤 뒤 다시 가리세요.",
    ),
    **{holder: REMEDIES[holder] for holder in ("external", "macro", "binary")},
}
_MOST_LEFTOVERS = 20
_SHORT_KEY = 7


class Job(NamedTuple):
    source: Source
    path: str  # beneath the output folder, with `/`


class Outcome(Struct):
    name: str  # of the original, fit to be shown
    path: str  # of the copy
    counts: Counter[Kind] = field(default_factory=Counter)
    findings: list[Finding] = []
    pictures: int = 0
    failed: bool = False  # so there is no copy


def mask_file(kinds: tuple[Kind, ...], job: Job, scratch: str) -> Outcome:
    """A copy is kept only if all of it could be searched, and nothing is left in it."""
    source = job.source
    scan = Scan(source, job.path, kinds)
    stem, extension = split_extension(job.path)
    path = hidden(stem, scan.known, STAR_IN_NAMES) + extension
    if scan.format and scan.format not in (*PACKAGES, "text"):
        errors = [_not_rewritten(source, scan)]
    elif scan.gaps:
        errors = [_refused(gap) for gap in scan.gaps]
    else:
        errors = _write_and_check(source, scratch, scan, kinds)
    findings = [
        structs.replace(one, message=scan.hide(one.message), location=scan.hide(one.location))
        for one in errors or _look_alikes(source, scan)
    ]
    counts = Counter(sighting.kind for sighting in scan.sightings)
    return Outcome(scan.hide(source.name), path, counts, findings, scan.pictures, bool(errors))


def _write_and_check(
    source: Source, scratch: str, scan: Scan, kinds: tuple[Kind, ...]
) -> list[Finding]:
    try:
        make = masked_text_file if scan.format == "text" else masked_package
        with open(scratch, "wb") as out:
            out.write(make(source, scan.known))
    except Exception as caught:  # this file's finding, so that the rest of a batch goes on
        cause = explained(caught, source.name).finding()
        if cause.rule_id == "replace.refused":
            cause.suggestion = str(_BY_HAND)
        return [_refused(cause)]
    check = Scan(Source(scratch, source.name), "", kinds, scan.known)
    return [
        *map(_refused, check.gaps),
        *(_leftover(source, one) for one in check.sightings[:_MOST_LEFTOVERS]),
        *(_remark(source, place) for place in check.remarks[:_MOST_LEFTOVERS]),
    ]


def _no_copy(rule_id: str, cause: str, location: str, remedy: str) -> Finding:
    message = tr(f"No copy was made. {cause}", f"사본을 만들지 않았습니다. {cause}")
    return Finding(rule_id, "error", message, location, suggestion=remedy)


def _refused(cause: Finding) -> Finding:
    return _no_copy("mask.refused", cause.message, cause.location, cause.suggestion)


def _not_rewritten(source: Source, scan: Scan) -> Finding:
    format, count = scan.format.upper(), len(scan.sightings)
    cause = tr(f"{format} files cannot be masked.", f"{format} 파일은 가릴 수 없습니다.")
    if count:
        cause += tr(f" Personal data in it: {count:,}.", f" 들어 있는 개인정보: {count:,}건.")
    remedy = tr(
        "Mask it as DOCX, XLSX, PPTX or HWPX, and make this file anew from the copy.",
        "DOCX, XLSX, PPTX, HWPX로 된 것을 가린 뒤, 그 사본으로 이 파일을 다시 만드세요.",
    )
    return _no_copy("mask.refused", cause, source.name, remedy)


def _leftover(source: Source, left: Sighting) -> Finding:
    what = f"{NAMES[left.kind]} {left.masked}"
    cause = tr(f"This cannot be masked where it is: {what}", f"가릴 수 없는 곳에 있습니다: {what}")
    remedy = str(_JOIN_CELLS if left.is_split else _REMEDIES.get(left.holder, _BY_HAND))
    return _no_copy("mask.leftover", cause, source.at(left.place), remedy)


def _remark(source: Source, place: str) -> Finding:
    cause = tr(
        "An author, comment, note or tracked change could not be removed.",
        "작성자, 메모, 노트, 변경 추적 가운데 지우지 못한 것이 있습니다.",
    )
    return _no_copy("mask.leftover", cause, source.at(place), str(_BY_HAND))


def _look_alikes(source: Source, scan: Scan) -> list[Finding]:
    """A value is masked wherever it stands, and a short one may equal an amount by chance."""
    count = sum(len(key) <= _SHORT_KEY for key in scan.dismissed.intersection(scan.known))
    message = tr(
        f"Numbers with the same digits as a masked value were masked too: {count:,}",
        f"가린 값과 숫자가 같아서 함께 가려진 수가 있습니다: {count:,}개",
    )
    remedy = tr("Look for stars in the copy's other columns.", "사본의 다른 열을 확인하세요.")
    found = Finding("mask.look_alike", "warning", message, source.name, suggestion=remedy)
    return [found] if count else []
