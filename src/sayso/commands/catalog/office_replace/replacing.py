"""`office-replace`: from its arguments to staged copies and a report."""

import os
from functools import partial
from typing import TYPE_CHECKING

from sayso.commands.catalog.office_replace.inputs import find_inputs
from sayso.commands.catalog.office_replace.tally import Tally
from sayso.commands.common.expressions import typed_expression
from sayso.commands.common.outputs import stage_made
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.wording import listed
from sayso.contract.batch import in_parallel
from sayso.contract.errors import Conflict, SaysoError, UsageError
from sayso.contract.language import tr
from sayso.tools.office_replace.job import Job, Outcome, Settings, replace_in
from sayso.tools.office_replace.rules import Rules, check, rule
from sayso.workspace import journal
from sayso.workspace.names import check_new_name, legal_name

if TYPE_CHECKING:
    from sayso.commands.catalog.office_replace.arguments import ReplaceArguments

_SECONDS_A_FILE = 0.005  # roughly; enough to tell whether a batch needs every core


def replace_all(args: "ReplaceArguments", context: Context) -> Result:
    view, rules = context.view, _rules(args, context)
    files, root, out, findings = find_inputs(args, context, rules)
    jobs = [
        Job(
            context.source(file),
            file.path[len(root) :].lstrip(os.sep).replace(os.sep, "/"),
            view.scratch(),
        )
        for file in files
    ]
    most_hits = args.limit and args.offset + args.limit
    work = partial(replace_in, Settings(rules, args.keep_previews, most_hits))
    outcomes = in_parallel(work, jobs, tr("Replacing", "바꾸는 중"), len(jobs) * _SECONDS_A_FILE)
    tally = Tally(rules, args.limit, args.offset, args.max_findings)
    tally.note(findings)
    errors: list[SaysoError] = []
    for outcome, job, file in zip(outcomes, jobs, files, strict=True):
        wanted = outcome.changed or outcome.path != job.path or args.copy_all
        try:
            copy = _stage(outcome, job, file.path, out, context) if wanted else ""
        except SaysoError as error:
            error.location = job.source.name
            errors.append(error)
        else:
            tally.add(job.source.name, copy, outcome)
    if errors and not tally.copies:
        raise errors[0]  # the fault is the output folder's
    tally.note([error.finding() for error in errors])
    return tally.result(listed(args.paths), context.label(out), _older_files(out, context))


def _stage(outcome: Outcome, job: Job, original: str, out: str, context: Context) -> str:
    kept = job.path.split("/")
    names = [legal_name(name) if name in kept else name for name in outcome.path.split("/")]
    for name in names:
        check_new_name(name)  # a rule may have emptied it, or made it `..`
    path = os.path.join(out, *names)
    old = context.view.occupant(path)
    if old and (
        old.write
        or journal.made_from("office-replace", old.path, old.stamp) not in (None, original)
    ):
        label = context.label(path)
        raise Conflict(
            tr(f"{label} is the copy of another file.", f"다른 파일의 사본이 있습니다: {label}"),
            tr("Choose another folder, or another new name.", "다른 폴더나 다른 새 이름을 쓰세요."),
        )
    stage_made(context, path, job.scratch if outcome.changed else job.source.path, original)
    return context.label(path)


def _rules(args: "ReplaceArguments", context: Context) -> Rules:
    if args.rules and args.old is None and args.to is None:
        from sayso.tools.office_replace.rules_file import read_rules

        source = context.source(context.existing(args.rules))
        items = read_rules(source, args.whole, args.targets)
    elif not args.rules and args.old is not None and args.to is not None:
        items = [rule(args.old, args.to, args.whole, args.targets, "--from")]
    else:
        raise UsageError(
            tr(
                "Give either --from and --to, or --rules.",
                "--from과 --to를 함께 쓰거나, --rules만 쓰세요.",
            ),
            tr(
                "For example: office-replace DIR --from OLD --to NEW --dry-run",
                "예: office-replace 폴더 --from 예전글 --to 새글 --dry-run",
            ),
        )
    rules = Rules(tuple(items), args.regex, args.ignore_case, args.fix_particles)
    with typed_expression():
        check(rules)
    return rules


def _older_files(out: str, context: Context) -> list[str]:
    """What the output folder holds that this run neither makes nor searches."""
    inside = context.view.walk(out) if context.view.is_folder(out) else ()
    return sorted(context.label(e.path) for e in inside if e.kind == "file" and not e.write)
