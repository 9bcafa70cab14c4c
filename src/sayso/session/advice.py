"""Advice that names a flag or a command is for programs. A person gets an offer in its place.

Where a message brings no offer of its own, one is made from what it names: a switch or a
choice of the step that gave it, or a command that needs nothing more than that step's file.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import structs

from sayso.commands.framework.fields import Field, fields_of
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.commands.framework.step import Step, make_step, parse_line
from sayso.contract.blocks import Message
from sayso.contract.errors import SaysoError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.session.plan import Plan

FLAG = r"(?<![\w-])(?:--[a-z][a-z-]*|-[a-zA-Z](?![a-zA-Z]))"
SETTING = rf"({FLAG})(?= ([a-z]+(?:,[a-z]+)*|0\b)|)"
COMMAND = r"`(?:sayso )?([a-z][^`]*)`"
_SHOW_A_FILE = ("cat", "open")
_SENTENCE_END = r"(?<=\.) +"


def offers_in(advice: str, step: Step | None, own: list[Offer]) -> list[Offer]:
    """Those that `advice` names, and that are not among the step's `own`."""
    return [offer for offer in _named(advice, step) if not _has(own, offer)]


def _has(offers: list[Offer], wanted: Offer) -> bool:
    return any(
        offer.values.keys() & wanted.values.keys() or (wanted.line and offer.line == wanted.line)
        for offer in offers
    )


def _named(advice: str, step: Step | None) -> Iterator[Offer]:
    for line in re.findall(COMMAND, advice):
        with suppress(SaysoError):
            path = step.values.get("path") if step and line in _SHOW_A_FILE else None
            [named, *more] = [make_step(line, path=path)] if path else parse_line(line)
            if not more and (path or _is_harmless(named)):
                yield Offer(named.explanation, named.line)
    if step:
        for flag, word in re.findall(SETTING, advice):
            yield from _setting(step, flag, word)


def _is_harmless(step: Step) -> bool:
    """Advice may quote a file's name, which must not get to choose what is offered."""
    is_bare = step.line == step.command.name or step.name == "help"
    only_reads = not step.may_change_files and "planner" in step.command.doors
    return is_bare and (only_reads or step.name == "undo")


def _setting(step: Step, flag: str, next_word: str) -> Iterator[Offer]:
    for field in fields_of(type(step.arguments)):
        if flag not in field.spellings:
            continue
        meaning, now = str(field.parameter.help), getattr(step.arguments, field.attribute)
        if field.base is bool:
            without = tr(f"Without this: {meaning}", f"이 설정 끄기: {meaning}")
            yield Offer(without if now else meaning, values={field.name: not now})
        elif (value := value_for(field, next_word)) not in (None, now):
            label = tr("Show them all", "모두 보기") if value == 0 else f"{meaning}: {next_word}"
            yield Offer(label, values={field.name: value})


def value_for(field: Field, word: str) -> object:
    """What `word` sets `field` to, if it is a value that the field itself names."""
    named = field.choices or re.findall(r"\w+", field.parameter.help.en.partition(":")[2])
    if field.base is int:
        return 0 if word == "0" and "(0: all)" in field.parameter.help.en else None
    if field.many:
        return word.split(",") if {*word.split(",")} <= {*named} else None
    return word if word in field.choices else None


def for_a_person(plan: Plan) -> Plan:
    """A copy of `plan` to show, without the advice that its offers stand for."""
    return structs.replace(
        plan,
        error=_error(plan.error, plan.outcomes[-1].step if plan.outcomes else None),
        notices=_findings(plan.notices, None, []),
        outcomes=[_outcome(outcome, bool(plan.offers)) for outcome in plan.outcomes],
    )


def _outcome(outcome: StepOutcome, has_offers: bool) -> StepOutcome:
    result = outcome.result
    blocks = [
        structs.replace(block, hint="") if isinstance(block, Message) else block
        for block in result.blocks
    ]
    findings = result.findings
    findings = _findings(findings, outcome.step, result.offers) if has_offers else findings
    result = structs.replace(result, blocks=blocks, findings=findings)
    return structs.replace(outcome, result=result, error=_error(outcome.error, outcome.step))


def _findings(findings: list[Finding], step: Step | None, own: list[Offer]) -> list[Finding]:
    plain = {said: _plain(said, step, own) for said in {one.suggestion for one in findings}}
    return [structs.replace(one, suggestion=plain[one.suggestion]) for one in findings]


def _error(error: SaysoError | None, step: Step | None) -> SaysoError | None:
    if error is None:
        return None
    shown = SaysoError.__new__(type(error))
    shown.__dict__ = dict(error.__dict__)
    sentences = re.split(_SENTENCE_END, _plain(error.suggestion, step, error.offers))
    # An error's own offers are all of its ways out.
    kept = [one for one in sentences if not (error.offers and _names_a_way(one))]
    shown.suggestion = " ".join(kept) or " "  # an empty one would become "See `sayso help`"
    return shown


def _names_a_way(sentence: str) -> bool:
    """`undo` alone is a word to say, in a sentence that tells what it would take back."""
    return bool(re.search(FLAG, sentence) or {*re.findall(COMMAND, sentence)} - {"undo"})


def _plain(advice: str, step: Step | None, own: list[Offer]) -> str:
    fields = fields_of(type(step.arguments)) if step else ()
    offered = {
        flag for f in fields if any(f.name in offer.values for offer in own) for flag in f.spellings
    }

    def is_offered(sentence: str) -> bool:
        return _names_a_way(sentence) and bool(
            any(_named(sentence, step))
            or offered.intersection(re.findall(FLAG, sentence))
            or any(offer.line in re.findall(COMMAND, sentence) for offer in own)
        )

    return " ".join(one for one in re.split(_SENTENCE_END, advice) if not is_offered(one))
