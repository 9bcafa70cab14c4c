"""What is said about facts: where each was read, which are in doubt, and the choices for those."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sayso.commands.common.templates import in_words
from sayso.commands.facts.files import OWN, FileFacts
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import DEFAULT_LIMIT
from sayso.commands.selection.wording import listed
from sayso.contract.blocks import Block, Column, Message, Table
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.contract.places import place_in_words
from sayso.contract.report import Finding
from sayso.documents.facts.model import Fact, printed

_MOST_OFFERS = 6


def findings_of(file: FileFacts, context: Context) -> Iterator[Finding]:
    """One for each fact that is unknown, ambiguous or read by OCR."""
    for name, facts in file.facts.items():
        if len(facts) == 1 and not facts[0].by_ocr:
            continue
        path, word = context.label(file.entry.path), in_words(name)
        if not facts:
            message = f"{_unknown(name)} {file.cause}".rstrip()
            yield Finding("fact.missing", "warning", message, path, name, suggestion=file.remedy)
            continue
        values = listed([with_source(fact) for fact in facts], 4)
        if len(facts) > 1:
            message = tr(
                f"{word} has several values: {values}", f"{word} 값이 여럿입니다: {values}"
            )
            remedy = _narrower(name, facts)
            yield Finding(
                "fact.ambiguous", "warning", message, path, name, actual=values, suggestion=remedy
            )
        else:
            message = tr(f"Check {word}, read by OCR: ", f"OCR로 읽은 {word} 값을 확인하세요: ")
            value = printed(facts[0].value)
            yield Finding("fact.ocr", "info", message + value, path, name, actual=value)


def _narrower(name: str, facts: list[Fact]) -> str:
    """The names that each ask for one of `facts`."""
    names = sorted({fact.choice for fact in facts} - {"", name})
    ask = tr("Ask for one of: ", "이 중 하나로 지정하세요: ")
    return ask + ", ".join(names) if len(names) > 1 else ""


def notice_doubts(file: FileFacts, context: Context, *, only_ocr: bool = False) -> None:
    """The same, for a selection, which has no result of its own to put them in."""
    for finding in findings_of(file, context):
        if not only_ocr or finding.rule_id == "fact.ocr":
            said = (finding.rule_id, finding.severity, finding.message)
            context.view.notice(*said, file.entry.path, finding.suggestion)


def _unknown(name: str) -> str:
    if name == "taken":
        return tr("It does not record when it was taken.", "찍은 날짜가 기록되어 있지 않습니다.")
    if name in ("downloaded", "received"):
        return tr(
            "sayso cannot tell when it arrived, as this disk does not record that.",
            "이 디스크에는 파일을 받은 때가 기록되지 않아 알 수 없습니다.",
        )
    return tr(
        f"No value was found for {in_words(name)}.", f"{in_words(name)} 값을 찾지 못했습니다."
    )


def source_of(fact: Fact) -> str:
    """`공급자.상호, page 1, OCR`."""
    place = place_in_words(fact.place)
    return ", ".join(filter(None, (fact.label, place, "OCR" if fact.by_ocr else "")))


def with_source(fact: Fact) -> str:
    source = source_of(fact)
    return f"{printed(fact.value)} ({source})" if source else printed(fact.value)


def records(files: Sequence[FileFacts], context: Context) -> list[dict[str, Any]]:
    """For `data.facts`: each value that was read, and where."""
    return [
        {
            "path": context.label(file.entry.path),
            "fact": name,
            "value": printed(facts[0].value),
            "label": facts[0].label,
            "place": facts[0].place,
            "ocr": facts[0].by_ocr,
        }
        | ({"currency": facts[0].currency} if facts[0].currency else {})
        for file in files
        for name, facts in file.facts.items()
        if len(facts) == 1 and name not in OWN
    ]


def sources_table(files: Sequence[FileFacts]) -> list[Block]:
    """Each file's values with their sources, for a preview. All of `files` have every value."""
    names = [name for file in files[:1] for name in file.facts if name not in OWN]
    if not names:
        return []
    columns = [Column(Text("File", "파일"), "name")]
    columns += [Column(Text(in_words(name), in_words(name))) for name in names]
    rows = [
        [file.entry.name, *(with_source(file.facts[name][0]) for name in names)]
        for file in files[:DEFAULT_LIMIT]
    ]
    more = len(files) - len(rows)
    rest = [Message(tr(f"… and {more:,} more", f"… 외 {more:,}개"), quiet=True)] if more else []
    return [Table(Text("Values read", "읽은 값"), columns, rows), *rest]


def choices(
    files: Sequence[FileFacts],
    instead: Callable[[str, str], dict[str, Any]],
    *,
    lasting: bool = False,
) -> list[Offer]:
    """Where several labels fit a word, an offer of each, with its values in these files.

    `instead` gives the arguments with one name in place of another.
    """
    values: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for file in files:
        for name, facts in file.facts.items():
            if len({fact.choice for fact in facts}) > 1:
                for fact in facts:
                    values[name, fact.choice][printed(fact.value)] = None
    return [
        Offer(
            f"{name} → {choice.removesuffix(f'.{name}')}: {listed([*seen])}",
            values=instead(name, choice),
            lasting=lasting,
        )
        for (name, choice), seen in values.items()
        if choice not in ("", name)
    ][:_MOST_OFFERS]
