"""How the replacement for a regular expression names its groups."""

import re

from sayso.contract.errors import UsageError
from sayso.contract.language import tr

# As editors write a group: $1, ${1}, ${year}, $<year>. Not a price: $15, $1.50.
_DOLLAR_GROUP = re.compile(r"\$(?:([1-9])(?![\d,.]?\d)|[{<](\w+)[}>])")


def check_groups(pattern: re.Pattern[str], replacement: str, where: str = "") -> None:
    """Refuses `$1` for a group that `pattern` has, as Python would write it out as it is."""
    groups = {*pattern.groupindex, *map(str, range(1, pattern.groups + 1))}
    for found in _DOLLAR_GROUP.finditer(replacement):
        if (group := found[1] or found[2]) in groups:
            right = f"\\{group}" if found[1] else f"\\g<{group}>"
            raise UsageError(
                tr(
                    f"{found[0]} would be written as it is. A group is {right}.",
                    f"{found[0]}은(는) 글자 그대로 들어갑니다. 그룹은 {right}처럼 씁니다.",
                ),
                tr("For a dollar sign itself, write \\044.", "달러 기호 자체는 \\044로 씁니다."),
                location=where,
                rule_id="rules.invalid" if where else "usage",
            )
