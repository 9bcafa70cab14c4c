"""What the search for leftovers has to say of one file."""

from collections.abc import Iterable

from sayso.contract.errors import SaysoError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.model import Source
from sayso.tools.office_replace.leftovers.needles import Sighting
from sayso.tools.office_replace.leftovers.remedies import REMEDIES, Kind
from sayso.tools.office_replace.match_limit import check_count

_MOST_WORDS = 10


class Findings:
    def __init__(self, source: Source) -> None:
        self.errors: list[Finding] = []
        self.seen = 0  # anything worth a finding
        self.inside_words = 0
        self._source = source
        self._similar: list[Finding] = []
        self._longer_words: dict[str, str] = {}  # each with its first place

    def all(self) -> list[Finding]:
        """Each leftover, and one warning for each sort of near miss."""
        return [*self.errors, *self._similar, *self._passed_over()]

    def unchecked(self, cause: SaysoError, place: str = "") -> None:
        message = tr("Not searched: ", "검사하지 못했습니다: ") + cause.message
        remedy = cause.suggestion or tr(
            "Open it and look for the old text yourself.", "직접 열어 예전 글이 있는지 확인하세요."
        )
        location = self._source.at(place)
        self.errors.append(
            Finding("replace.unchecked", "error", message, location, suggestion=remedy)
        )
        self.seen += 1

    def add(self, found: Iterable[Sighting], places: Iterable[str], kind: Kind) -> None:
        for _, excerpt, likeness in found:
            self.seen += 1
            for location in map(self._source.at, places):
                if self._is_echo(kind, location, excerpt):
                    continue
                if likeness == "exact":
                    self.errors.append(_leftover(excerpt, location, kind))
                    check_count(len(self.errors))
                elif likeness == "similar":
                    self._similar = self._similar or [_similar(excerpt, location)]
                elif kind not in ("name", "title"):  # such as the style `Normal`, for `Norma`
                    self.inside_words += 1
                    if len(self._longer_words) <= _MOST_WORDS:
                        self._longer_words.setdefault(excerpt, location)

    def _is_echo(self, kind: Kind, location: str, excerpt: str) -> bool:
        """A formula's stored result, and the list of sheets in the properties, add nothing."""
        if kind == "title":
            return any((one.field, one.actual) == ("sheet", excerpt) for one in self.errors)
        return kind == "result" and any(one.location == location for one in self.errors[-1:])

    def _passed_over(self) -> list[Finding]:
        if not self._longer_words:
            return []
        words = listed(self._longer_words, _MOST_WORDS)
        message = tr(
            f"Left as it is, inside a longer word or number: {words}",
            f"더 긴 낱말이나 숫자의 일부라서 그대로 두었습니다: {words}",
        )
        remedy = tr("--inside-words replaces these too.", "--inside-words를 쓰면 이것도 바꿉니다.")
        first = next(iter(self._longer_words.values()))
        return [Finding("replace.inside_word", "warning", message, first, "", "", words, remedy)]


def _leftover(excerpt: str, location: str, kind: Kind) -> Finding:
    message = tr(f"Old text remains: {excerpt}", f"예전 글이 남았습니다: {excerpt}")
    remedy = str(REMEDIES[kind])
    return Finding("replace.leftover", "error", message, location, kind, "", excerpt, remedy)


def _similar(excerpt: str, location: str) -> Finding:
    message = tr(
        f"The old text is also here, in other letter case, spacing or signs: {excerpt}",
        f"대소문자, 띄어쓰기, 문장 부호만 다른 글이 남아 있습니다: {excerpt}",
    )
    remedy = tr("Use -i, or add a rule for it.", "-i를 쓰거나 그 표기의 규칙을 추가하세요.")
    return Finding("replace.similar", "warning", message, location, "", "", excerpt, remedy)
