"""`office-replace`: from its arguments to staged copies and a report."""

import os
from typing import TYPE_CHECKING

from sayso.commands.batch.destinations import Destinations, below, older_files
from sayso.commands.batch.running import Failures, make_all
from sayso.commands.catalog.office_replace.inputs import lay_out
from sayso.commands.catalog.office_replace.tally import Tally
from sayso.commands.common.expressions import typed_expression
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.framework.words import quote
from sayso.commands.selection.wording import listed
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.tools.office_replace.job import Job, Outcome, Settings, replace_in
from sayso.tools.office_replace.rules import Rules, check, rule
from sayso.workspace.names import check_new_name, legal_name

if TYPE_CHECKING:
    from sayso.commands.catalog.office_replace.arguments import ReplaceArguments

_SECONDS_A_FILE = 0.005  # roughly; enough to tell whether a batch needs every core


def replace_all(args: "ReplaceArguments", context: Context) -> Result:
    rules, destinations = _rules(args, context), Destinations(context)
    inputs, root, out = lay_out(args, context, rules, destinations)
    jobs = [Job(context.source(file), "/".join(below(file.path, [root]))) for file in inputs.files]
    made = make_all(
        replace_in,
        Settings(rules, args.keep_previews, args.limit and args.offset + args.limit),
        jobs,
        context,
        label=tr("Replacing", "바꾸는 중"),
        seconds=len(jobs) * _SECONDS_A_FILE,
    )
    tally, failures = Tally(rules, args.limit, args.offset, args.max_findings), Failures()
    tally.note(inputs.unread + inputs.not_entered)
    has_new_names = False
    for (outcome, scratch), job, file in zip(made, jobs, inputs.files, strict=True):
        with failures.of(job.source):
            copy, is_renamed = "", outcome.path != job.path
            if outcome.changed or is_renamed or args.copy_all:
                contents = scratch if outcome.changed else job.source.path
                copy = destinations.stage(_copy_path(outcome, job, out), contents, file.path)
            tally.add(job.source.name, copy, outcome)
            has_new_names |= is_renamed
    tally.note(failures.findings(made=len(tally.copies)))
    older = older_files(out, context)
    result = tally.result(listed(args.paths), context.label(out), older)
    # Copies under new names would land beside their originals, and older files would go along.
    if tally.copies and not (has_new_names or older):
        result.offers.append(_putting_in_place(out, root, args, context))
    result.offers += inputs.offers
    return result


def _copy_path(outcome: Outcome, job: Job, out: str) -> str:
    kept = job.path.split("/")
    names = [legal_name(name) if name in kept else name for name in outcome.path.split("/")]
    for name in names:
        check_new_name(name)  # a rule may have emptied it, or made it `..`
    return os.path.join(out, *names)


def _putting_in_place(out: str, root: str, args: "ReplaceArguments", context: Context) -> Offer:
    copies = os.path.join(os.path.relpath(out, context.cwd), "*")
    folder = os.path.join(os.path.relpath(root, context.cwd), "")
    options = "--on-conflict replace --hidden" if args.hidden else "--on-conflict replace"
    return Offer(
        tr(
            "Put the copies in place (the originals go to the trash)",
            "사본을 원본 자리에 넣기 (원본은 휴지통으로)",
        ),
        f"cp {options} -- {quote(copies)} {quote(folder)}",
    )


def _rules(args: "ReplaceArguments", context: Context) -> Rules:
    if args.rules and not (args.old or args.to):
        from sayso.tools.office_replace.rules_file import read_rules

        source = context.source(context.existing(args.rules))
        items = read_rules(source, args.whole, args.targets)
    elif not args.rules and len(args.old) == len(args.to) > 0:
        items = [
            rule(
                old, new, args.whole, args.targets, f"--from ({number})" if number > 1 else "--from"
            )
            for number, (old, new) in enumerate(zip(args.old, args.to, strict=True), 1)
        ]
    else:
        raise UsageError(
            tr(
                "Give either a --to for each --from, or --rules.",
                "--from마다 --to를 하나씩 쓰거나, --rules만 쓰세요.",
            ),
            tr(
                "For example: office-replace DIR --from OLD --to NEW --dry-run",
                "예: office-replace 폴더 --from 예전글 --to 새글 --dry-run",
            ),
        )
    rules = Rules(tuple(items), args.regex, args.ignore_case, args.fix_particles, args.inside_words)
    with typed_expression(
        [item.before for item in items if args.regex], ignore_case=args.ignore_case
    ):
        check(rules)
    return rules
