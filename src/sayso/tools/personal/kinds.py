"""The kinds of personal data, and how each is masked."""

import re
from collections.abc import Callable
from typing import Literal, get_args

from sayso.contract.language import Text

Kind = Literal["rrn", "phone", "email", "card", "account", "passport", "ip", "ssn", "licence"]
KINDS: tuple[Kind, ...] = get_args(Kind)
NAMES: dict[Kind, Text] = {
    "rrn": Text("resident number", "주민·외국인등록번호"),
    "phone": Text("phone number", "전화번호"),
    "email": Text("e-mail address", "이메일 주소"),
    "card": Text("card number", "카드번호"),
    "account": Text("account number", "계좌번호"),
    "passport": Text("passport number", "여권번호"),
    "ip": Text("IP address", "IP 주소"),
    "ssn": Text("social security number", "사회보장번호"),
    "licence": Text("driving licence number", "운전면허번호"),
}
STAR = "*"
STAR_IN_NAMES = "○"  # no file or sheet may have a * in its name

# Of a value with so many letters and digits, the positions of those that are hidden.
_HIDDEN: dict[Kind, Callable[[int], range]] = {
    "rrn": lambda count: range(count - 6, count),
    "phone": lambda count: range(count - 8 if count > 10 else max(count - 8, 2), count - 4),
    "card": lambda count: range(6, count - 4),
    "account": lambda count: range(3 if count >= 10 else 0, count - 2),
    "passport": lambda count: range(3, count),
    "ssn": lambda count: range(count - 4),
    "licence": lambda count: range(2, count),
}
_SHORTEST_WHOLE_PHONE = 9


def masked(kind: Kind, value: str) -> str:
    """`900101-1******`, `010-****-5678`, `mi********@example.com`. Separators stay."""
    if kind == "email":
        name = re.split(r"\s*(?:[@(\[{]|%40|골뱅이)|\s", value, maxsplit=1)[0]
        shown = min(2, len(name) // 2)
        return name[:shown] + STAR * (len(name) - shown) + value[len(name) :]
    if kind == "ip":
        separator = ":" if ":" in value else "."
        groups = value.split(separator)
        return separator.join([*groups[:2], *(group and STAR * 3 for group in groups[2:])])
    positions = [at for at, letter in enumerate(value) if letter.isalnum()]
    hidden = _HIDDEN[kind](count := len(positions))
    if kind == "phone" and count < _SHORTEST_WHOLE_PHONE:
        hidden = range(count - 4)
    elif kind == "phone" and count == 10 and not value.lstrip("(").startswith("02"):
        hidden = range(3, 6)
    starred = {positions[number] for number in hidden}
    return "".join(STAR if at in starred else letter for at, letter in enumerate(value))
