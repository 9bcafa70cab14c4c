"""More rules in the text of a rules file, whose comments and layout stay."""

from collections.abc import Sequence
from typing import Any

import yaml

from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.tools.fieldcheck.draft import flow


def with_rules(text: str, rules: Sequence[dict[str, Any]]) -> str:
    """They go first under `rules`, which is the one place that every layout has."""
    root, written = yaml.compose(text, yaml.SafeLoader), [flow(rule) for rule in rules]
    end = "\r\n" if "\r\n" in text else "\n"
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    key, items = next((pair for pair in pairs if pair[0].value == "rules"), (None, None))
    if isinstance(items, yaml.SequenceNode):
        at, indent = items.start_mark.index, " " * items.start_mark.column
        new = "".join(f"- {rule}{end}{indent}" for rule in written)
        if items.flow_style:
            at, new = at + 1, ", ".join([*written, ""] if items.value else written)
        changed = text[:at] + new + text[at:]
    else:
        lines = text.splitlines()
        at = key.start_mark.line + 1 if key else len(lines)
        lines[at:at] = [*([] if key else ["rules:"]), *(f"  - {rule}" for rule in written)]
        changed = end.join([*lines, ""])
    if _rules_in(changed) != [*rules, *(_rules_in(text) or [])]:
        raise UsageError(
            tr(
                "A rule cannot be added to a file of this layout.",
                "이 모양의 규칙 파일에는 규칙을 넣을 수 없습니다.",
            ),
            tr("Add this under `rules` by hand: ", "`rules` 아래에 직접 넣으세요: ")
            + ", ".join(written),
            rule_id="config.invalid",
        )
    return changed


def new_among(text: str, rules: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    known = _rules_in(text) or []
    return [rule for rule in rules if rule not in known]


def _rules_in(text: str) -> Any:
    try:
        return yaml.safe_load(text).get("rules")
    except yaml.YAMLError:
        return None
