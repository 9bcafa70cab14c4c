"""What to replace with what, checked before any file is read."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.documents.choices import one_of
from sayso.documents.groups import check_groups
from sayso.documents.matching import is_only_signs, plain
from sayso.documents.text import typed
from sayso.workspace.names import nfc

Target = Literal["text", "sheet", "file", "formula"]
TARGETS: tuple[Target, ...] = get_args(Target)
MAX_RULES = 20_000

_TARGET_NAMES: dict[str, tuple[Target, ...]] = {
    **{target: (target,) for target in TARGETS},
    "all": TARGETS,
    "본문": ("text",), "시트": ("sheet",), "파일": ("file",), "수식": ("formula",), "전체": TARGETS,
}  # fmt: skip
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")


class Rule(Struct, frozen=True):
    before: str
    after: str
    whole: bool
    targets: frozenset[Target]
    where: str  # such as `rules.csv: A3`

    @property
    def is_verbatim(self) -> bool:
        """A rule about signs or spaces, such as ’ → ' or ㈜ → (주), does not match their twins."""
        return is_only_signs(self.before) or plain(self.before).split() == plain(self.after).split()


class Rules(Struct, frozen=True):
    items: tuple[Rule, ...]
    regex: bool = False
    ignore_case: bool = False
    fix_particles: bool = True
    inside_words: bool = False

    @property
    def flags(self) -> int:
        return re.MULTILINE | (re.IGNORECASE if self.ignore_case else 0)


def rule(before: str, after: str, whole: bool, targets: Iterable[str], where: str) -> Rule:
    if not before:
        raise mistake(
            tr("The text to find is empty.", "찾을 글이 비어 있습니다."),
            tr("Give the text to find.", "찾을 글을 적으세요."),
            where,
        )
    before, after = (typed(text).replace("\r\n", "\n") for text in (before, after))
    _check_characters(before + after, where)
    words = re.findall(r"[^\s,;/|+]+", " ".join(targets).lower()) or ["text"]
    if unknown := next((word for word in words if word not in _TARGET_NAMES), None):
        message = tr(f"No such target: {unknown}", f"알 수 없는 대상입니다: {unknown}")
        raise mistake(message, one_of(unknown, [*TARGETS, "all"]), where)
    chosen = frozenset(target for word in words for target in _TARGET_NAMES[word])
    return Rule(nfc(before), nfc(after), whole, chosen, where)


def check(rules: Rules) -> None:
    """Raises UsageError, or `re.error` for a mistake in an expression or its replacement."""
    if len(rules.items) > MAX_RULES:
        raise mistake(
            tr(f"There are over {MAX_RULES:,} rules.", f"규칙이 {MAX_RULES:,}개를 넘습니다."),
            tr("Split them into several files.", "여러 파일로 나누세요."),
            rules.items[MAX_RULES].where,
        )
    seen: dict[tuple[str, bool, Target], Rule] = {}
    for item in rules.items:
        if rules.regex:
            _check_expression(item, rules.flags)
        key = item.before if rules.regex or item.is_verbatim else plain(item.before)
        key = key.lower() if rules.ignore_case and not rules.regex else key
        for target in item.targets:
            first = seen.setdefault((key, item.whole, target), item)
            if plain(first.after) != plain(item.after):
                raise _conflict(first, item)


def _check_expression(item: Rule, flags: int) -> None:
    pattern = re.compile(item.before, flags)
    # With an empty choice it matches, which shows what escapes such as `\b` stand for.
    _check_characters(re.sub(f"{item.before}|", item.after, "", flags=flags), item.where)
    check_groups(pattern, item.after, item.where)
    if pattern.search(""):
        raise mistake(
            tr(f"{item.before} matches an empty text.", f"빈 글에도 맞는 식입니다: {item.before}"),
            tr("Make it need a character: + for *.", "* 대신 +를 써서 한 글자는 있게 하세요."),
            item.where,
        )


def _check_characters(text: str, where: str) -> None:
    if found := _NOT_TEXT.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise mistake(
            tr(f"A document cannot hold {code}.", f"문서에 넣을 수 없는 문자입니다: {code}"),
            tr(
                "Type the text again, without it. With --regex, write \\\\ for a backslash.",
                "그 문자를 빼고 다시 입력하세요. --regex에서 역슬래시는 \\\\로 씁니다.",
            ),
            where,
        )


def _conflict(first: Rule, second: Rule) -> UsageError:
    both = f"'{first.after}' ({first.where}), '{second.after}' ({second.where})"
    return UsageError(
        tr(
            f"Two rules replace '{second.before}' differently: {both}",
            f"'{second.before}'에 대한 규칙이 서로 다릅니다: {both}",
        ),
        tr("Keep one of them.", "둘 중 하나만 남기세요."),
        location=second.where,
        rule_id="rules.conflict",
    )


def mistake(message: str, suggestion: str, where: str) -> UsageError:
    return UsageError(message, suggestion, location=where, rule_id="rules.invalid")
