"""The report of a batch. It keeps only what will be shown, and counts the rest."""

from collections import Counter

from msgspec import Struct

from sayso.commands.common.outputs import gravest
from sayso.commands.common.paging import window
from sayso.commands.common.replacements import hits_table, inside_words_offer
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.wording import listed
from sayso.contract.blocks import Message
from sayso.contract.language import counted, tr
from sayso.contract.report import Finding, Severity, Summary
from sayso.tools.office_replace.job import Outcome
from sayso.tools.office_replace.replacing.editor import Hit
from sayso.tools.office_replace.rules import Rules


class Copied(Struct, gc=False):
    source: str
    output: str
    replaced: int


class RuleCount(Struct):
    before: str
    after: str
    replaced: int


class Tally:
    def __init__(self, rules: Rules, limit: int, offset: int, max_findings: int) -> None:
        self._rules = rules
        self._shown = slice(offset, offset + limit if limit else None)
        self._page = limit, offset
        self._max_findings = max_findings
        self._hits: list[Hit] = []
        self._counts: Counter[str] = Counter()
        self.copies: list[Copied] = []
        self._findings: list[Finding] = []
        self._severities: Counter[str] = Counter()
        self._causes: Counter[str] = Counter()
        self._read = self._inside_words = 0
        self._skipped: list[str] = []
        self._with_pictures: list[str] = []
        self._blanked: list[str] = []

    def note(self, findings: list[Finding]) -> None:
        for finding in findings:
            self._severities[finding.severity] += 1
            self._causes[finding.rule_id] += 1
            if not 0 < self._max_findings < self._severities[finding.severity]:
                self._findings.append(finding)

    def add(self, source: str, output: str, outcome: Outcome) -> None:
        self._read += 1
        if not self._shown.stop or len(self._hits) < self._shown.stop:
            self._hits += outcome.hits
        self._counts.update(outcome.counts)
        self.note(outcome.findings)
        if output:
            self.copies.append(Copied(source, output, outcome.counts.total()))
        self._inside_words += outcome.inside_words
        if outcome.skipped:
            self._skipped.append(source)
        if outcome.pictures:
            self._with_pictures.append(source)
        if outcome.blanked:
            self._blanked.append(source)

    def result(self, title: str, out: str, older: list[str]) -> Result:
        self._note_lists(older)
        total, changed = self._counts.total(), sum(bool(copy.replaced) for copy in self.copies)
        hits = self._hits[self._shown]
        leftovers, unchecked = self._causes["replace.leftover"], self._causes["replace.unchecked"]
        more = window(range(total), *self._page)[1]
        counts = Message(
            tr(
                f"{counted(total, 'replacement')} in {changed:,} of {counted(self._read, 'file')}; "
                f"{leftovers:,} left over, {unchecked:,} not searched.",
                f"파일 {self._read:,}개 중 {changed:,}개에서 {total:,}곳 치환, "
                f"남은 곳 {leftovers:,}, 검사 못 한 곳 {unchecked:,}.",
            )
        )
        blocks, offers = [hits_table(hits), *more.blocks, counts], [*more.offers]
        if passed := self._inside_words:
            left = tr(
                f"{passed:,} inside longer words or numbers left unchanged.",
                f"더 긴 낱말이나 숫자의 일부인 {passed:,}곳은 그대로 두었습니다.",
            )
            blocks.append(Message(left))
            offers.append(inside_words_offer())
        done = tr(
            f"Saved {counted(len(self.copies), 'copy', 'copies')} in {out}. "
            "The originals are unchanged.",
            f"사본 {len(self.copies):,}개를 저장했습니다: {out} (원본은 그대로입니다)",
        )
        if errors := self._severities["error"]:
            done = tr(
                f"Not finished: {counted(errors, 'place')} to see to. {done}",
                f"다 끝내지 못했습니다. 손볼 곳 {errors:,}군데. {done}",
            )
        rules = [RuleCount(r.before, r.after, self._counts[r.where]) for r in self._rules.items]
        return Result(
            title=title,
            blocks=blocks,
            done=done if self.copies else "",
            meta={
                "files": self._read, "changed": changed, "replaced": total,
                "skipped": len(self._skipped), "leftovers": leftovers, "unchecked": unchecked,
                "inside_words": passed,
            },
            data={
                "hits": hits, "files": self.copies[: self._shown.stop],
                "rules": rules[: self._shown.stop], "out_dir": out,
                "with_pictures": self._with_pictures,
            },
            findings=gravest(self._findings, self._max_findings),
            summary=Summary(**self._severities),
            offers=offers,
        )  # fmt: skip

    def _note_lists(self, older: list[str]) -> None:
        unused = [rule.before for rule in self._rules.items if not self._counts[rule.where]]
        removed = [r.before for r in self._rules.items if self._counts[r.where] and not r.after]
        lists: list[tuple[str, Severity, list[str], str]] = [
            ("replace.no_match", "warning", unused, tr(
                "Nothing was replaced for", "바뀐 곳이 없는 규칙")),
            ("replace.removed", "warning", removed, tr(
                "Removed, as the rule has no new text", "바꿀 글이 비어 있어 지운 글")),
            ("replace.older_files", "warning", older, tr(
                "The output folder also holds files that were not searched",
                "저장할 폴더에 이번에 검사하지 않은 파일이 있습니다")),
            ("input.skipped", "info", self._skipped, tr(
                "Skipped, as a format that is not rewritten", "바꿀 수 없어 건너뛴 형식")),
            ("replace.pictures", "warning", self._with_pictures, tr(
                "Words drawn in a picture, such as a logo, are not read. There are pictures in",
                "로고처럼 그림 속에 그려진 글은 읽지 않습니다. 그림이 있는 파일")),
            ("replace.preview", "info", self._blanked, tr(
                "The preview picture may show the old text, so it is blank in the copy of",
                "예전 글이 보일 수 있어 사본의 미리 보기 그림을 비운 파일")),
        ]  # fmt: skip
        self.note(
            [
                Finding(rule_id, severity, f"{message}: {listed(names, 10)}")
                for rule_id, severity, names, message in lists
                if names
            ]
        )
