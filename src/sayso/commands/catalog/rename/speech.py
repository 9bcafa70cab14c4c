import os
import re

from sayso.commands.common.making_speech import TABLES
from sayso.commands.common.transfer_speech import transfer_steps, with_extension
from sayso.commands.facts.speech import (
    are_labels,
    date_format,
    fact_of,
    fact_said,
    field,
    template_of,
    with_own_labels,
)
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import (
    Doubt,
    Draft,
    Finder,
    NotYet,
    Unclear,
)
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import has_hangul, tr
from sayso.workspace.names import split_extension

_RULES = {"prefix", "suffix", "replace", "extension", "number", "date", "case", "fix_hangul"}
_SIDES = {"start": r"\b(?:front|start|beginning)\b|앞에", "end": r"\bthe end\b|[뒤끝]에"}
_INSIDE = r"\binside\b|안에 (?:적|[써쓰]|있|나)"
_SAME_FORMAT = ({"jpg", "jpeg"}, {"htm", "html"}, {"tif", "tiff"}, {"yml", "yaml"})


def prepare(request: Request, _: Finder) -> Request:
    """Values that are to go into a table are an inventory."""
    is_a_table = any(name.plain.lower().endswith(TABLES) for name in request.all("new"))
    is_a_list = request.all("fact") or (request.says("목록|리스트") and not request.all("file"))
    return request.as_verb("inventory") if is_a_table and is_a_list else request


def finish(draft: Draft) -> list[Step]:
    values, names = draft.values, draft.values.pop("names", [])
    side = values.pop("side", "")
    if fact := values.pop("fact", ""):
        draft.request = draft.request.plus(Phrase("fact", fact))
    names = _unless_labels(draft, names)
    if draft.request.all("fact"):
        return _by_facts(draft, names, side)
    draft.doubts += [
        Doubt("unsupported", values.pop(key)) for key in {"key", "date_like"} & {*values}
    ]
    if "case" in values and draft.request.says("extension|확장자"):
        draft.doubts.append(Doubt("unsupported", tr("only the extension", "확장자만")))
    is_the_name = "with" in values and "replace" not in values and draft.request.says("이름|name")
    if is_the_name and not names and len(draft.chosen()) == 1:
        names = [values.pop("with")]
    has_rule = bool(values.keys() & _RULES)
    if not (names or has_rule):
        raise Unclear(tr("What should the new name be?", "새 이름을 무엇으로 할까요?"), "new")
    if len(names) > 1:
        return _in_pairs(draft, names)
    if names and not has_rule and len(draft.chosen()) == 1:
        values["new_name"] = names[0]
        return transfer_steps(draft, "mv")
    if names:
        values["stem"] = names[0]
        if not values.pop("number", False):
            draft.doubts.append(Doubt("unsure", names[0]))  # several files cannot share a name
    _settle_extension(draft)
    if "with" in values and "replace" not in values:
        raise Unclear(tr("Which part of the names?", "이름에서 어느 부분을 바꿀까요?"), "old")
    draft.doubts += [Doubt("unsupported", values.pop("to"))] if "to" in values else []
    if side == "end" and "date" in values:
        values["date_at"] = "end"
    elif side == "end" and values.get("number"):
        draft.doubts.append(Doubt("unsupported", tr("a number at the end", "뒤에 번호")))
    return [draft.step("rename")]


def _unless_labels(draft: Draft, names: list[str]) -> list[str]:
    """Words that cannot be the new name are facts, if they are labels in the files."""
    request, values = draft.request, draft.values
    is_one_for_many = len(names) == 1 and len(draft.chosen()) > 1 and not values.keys() & _RULES
    is_inside = is_one_for_many or re.search(_INSIDE, request.text)
    said = request.all(
        "how", "if", *["new"] * bool(is_inside), *["with"] * ("replace" not in values)
    )
    for phrase in said:
        words = re.sub("^(?:by|after) ", "", phrase.plain)
        if are_labels([fact_of(word) for word in words.split("_") if word], draft):
            draft.request = draft.request.swapped(phrase, phrase.saying(words).as_role("fact"))
            draft.borne_out.add(phrase.text)
            names = [name for name in names if name != phrase.plain]
            values.pop(phrase.role, None)
    return names


def _by_facts(draft: Draft, names: list[str], side: str) -> list[Step]:
    """Facts that go before or after the name keep it. A table's columns are facts too."""
    values, request = draft.values, draft.request
    draft.doubts += [Doubt("unsupported", one) for one in (*names, values.pop("to", "")) if one]
    facts, old = with_own_labels(draft), values.pop("replace", "")
    if values.get("date") == "modified" and not request.all("with"):  # it was one in their list
        day = Phrase("fact", "날짜" if has_hangul(request.text) else "date")
        facts.insert(0 if re.search("date|날짜|일자", facts[0].before) else len(facts), day)
    # With no table, and the facts in the files, the old words only say what the names are now.
    if old and (request.all("with") or not are_labels(list(map(fact_said, facts)), draft)):
        values["key"] = old
    if roster := request.all("with"):
        values.pop("with")
        values["table"] = draft.table(roster[0])
    elif "key" in values:
        raise Unclear(tr("Which table has the names?", "어느 표를 보고 바꿀까요?"), "with")
    template = template_of(facts, date_format(draft), are_labels=not roster)
    side = side or next((one for one in _SIDES if re.search(_SIDES[one], request.text)), "")
    if side and "{name}" not in template:
        template = f"{{name}}_{template}" if side == "end" else f"{template}_{{name}}"
    if values.pop("number", False) and "{n:" not in template:
        template += "_" + field("n")
    if values.pop("date", "") == "today":
        template += "_" + field("today")
    return [draft.step("rename", to=template)]


def _in_pairs(draft: Draft, names: list[str]) -> list[Step]:
    if len(draft.values["paths"]) != len(names) or len(draft.chosen()) != len(names):
        raise Unclear(tr("Which file should get which name?", "어느 파일에 어느 이름을 붙일까요?"))
    return [
        make_step(
            "mv",
            paths=[old],
            to=os.path.join(os.path.dirname(old), with_extension(new, split_extension(old)[1])),
        )
        for old, new in zip(draft.values["paths"], names, strict=True)
    ]


def _settle_extension(draft: Draft) -> None:
    """Another extension makes no other format, so it is given only to one who speaks of names."""
    values = draft.values
    if values.get("suffix", "").startswith("."):
        values["append"] = values.pop("suffix")
    if "extension" not in values:
        return
    new = values["extension"] = values["extension"].lstrip("*.").lower()
    if old := values.pop("replace", "").lstrip("*."):
        values["name"] = [f"*.{old}"]
    elif values.get("kind") in (["jpg,jpeg"], [".jpeg"]):
        values["name"] = ["*.jpeg"]
    formats = {new, *(split_extension(entry.name)[1][1:].lower() for entry in draft.chosen())}
    is_about_names = draft.request.says(r"확장자|이름|파일명|extension|nam|suffix")
    if not (is_about_names or any(formats <= same for same in _SAME_FORMAT)):
        raise NotYet("convert")
