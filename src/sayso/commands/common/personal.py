"""What `grep --personal` and `mask` share: the choice of kinds, and findings fit to be shown."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import structs

from sayso.commands.framework.declaration import arg
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.tools.personal.kinds import KINDS, NAMES, Kind

Only = Annotated[
    list[Kind],
    arg(
        "Only this kind of personal data; repeat it for more",
        "이 종류의 개인정보만 (여럿이면 반복)",
    ),
]


def kinds_of(only: Sequence[Kind]) -> tuple[Kind, ...]:
    return tuple(kind for kind in KINDS if kind in only or not only)


def kinds_in_words(only: Sequence[Kind]) -> str:
    names = ", ".join(str(NAMES[kind]) for kind in kinds_of(only))
    return tr(f"personal data ({names})", names) if only else tr("personal data", "개인정보")


def counts_in_words(counts: Counter[Kind]) -> str:
    return ", ".join(f"{NAMES[kind]} {counts[kind]:,}" for kind in KINDS if counts[kind])


def not_sought() -> str:
    return tr(
        "People's names, addresses and birthdays in the text are not looked for, "
        "nor other ID numbers, nor numbers of fewer than seven digits.",
        "본문에 적힌 사람 이름과 주소, 생년월일, 그 밖의 식별 번호, 일곱 자리가 안 되는 번호는 "
        "찾지 않습니다.",
    )


def without_values(findings: list[Finding]) -> list[Finding]:
    """For those that quote the names of files."""
    from sayso.tools.personal.finding.values import hidden

    return [
        structs.replace(one, message=hidden(one.message), location=hidden(one.location))
        for one in findings
    ]


def pictures_warning(rule_id: str, names: list[str]) -> list[Finding]:
    from sayso.commands.selection.wording import listed

    message = tr(
        "What a picture shows, such as a copy of an ID card, is not read. There are pictures in",
        "신분증 사본처럼 그림 속에 있는 내용은 읽지 않습니다. 그림이 있는 파일",
    )
    remedy = tr("Look at them yourself.", "그림은 직접 확인하세요.")
    found = Finding(rule_id, "warning", f"{message}: {listed(names, 10)}", suggestion=remedy)
    return [found] if names else []
