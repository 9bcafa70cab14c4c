"""`mask`: from its arguments to staged copies and a report."""

import os

from sayso.commands.batch.destinations import (
    Destinations,
    below,
    copies_folder,
    numbered_names,
    older_files,
)
from sayso.commands.batch.inputs import choose, inputs_of
from sayso.commands.batch.running import Failures, make_all
from sayso.commands.catalog.mask.arguments import MaskArguments
from sayso.commands.common.outputs import with_findings
from sayso.commands.common.personal import (
    counts_in_words,
    kinds_of,
    not_sought,
    pictures_warning,
    without_values,
)
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.wording import listed
from sayso.contract.blocks import Column, Message, Table
from sayso.contract.language import Text, counted, tr
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.personal.finding.values import hidden
from sayso.tools.personal.kinds import STAR_IN_NAMES
from sayso.tools.personal.masking.job import Job, Outcome, mask_file
from sayso.workspace.entry import Entry
from sayso.workspace.names import is_within, legal_name, split_path

_SUFFIX = "masked"
_SECONDS_A_FILE = 0.03
_COLUMNS = (Column(Text("Copy", "사본"), "name"), Column(Text("Masked", "가린 것")))


def mask_all(args: MaskArguments, context: Context) -> Result:
    chosen, destinations = choose(args, context), Destinations(context)
    root, out = copies_folder(
        chosen, args.out_dir, _SUFFIX, context, is_fit=lambda name: hidden(name) == name
    )

    def ignores(entry: Entry) -> bool:
        path = entry.path
        return is_within(path, out) or (
            path not in chosen.named and destinations.is_earlier_copy(path, root, _SUFFIX)
        )

    inputs = inputs_of(chosen, args, context, ignores=ignores)
    for notice in inputs.unread:
        notice.rule_id, notice.severity = "mask.refused", "error"
    jobs = [Job(context.source(file), "/".join(below(file.path, [root]))) for file in inputs.files]
    made = make_all(
        mask_file,
        kinds_of(args.only),
        jobs,
        context,
        label=tr("Masking", "가리는 중"),
        seconds=len(jobs) * _SECONDS_A_FILE,
    )
    failures, copies = Failures(), []
    for (outcome, scratch), file in zip(made, inputs.files, strict=True):
        if outcome.failed:
            continue
        with failures.of(Source(file.path, outcome.name)):
            folder, name = split_path(os.path.join(out, *map(legal_name, outcome.path.split("/"))))
            original = hidden(file.path, star=STAR_IN_NAMES)  # as the journal keeps it
            # Two names may differ only in what is masked.
            path = destinations.first_free(folder, numbered_names(name), original)
            copies.append((destinations.stage(path, scratch, original), outcome))
    findings = [one for outcome, _ in made for one in outcome.findings]
    findings += without_values(
        [
            *failures.findings(made=len(copies)),
            *inputs.unread,
            *inputs.not_entered,
            *pictures_warning("mask.pictures", [copy for copy, one in copies if one.pictures]),
            *_about_older(older_files(out, context)),
        ]
    )
    result = _result(copies, len(jobs) + len(inputs.unread), context.label(out))
    result.offers = inputs.offers
    return with_findings(result, findings, args.max_findings)


def _about_older(names: list[str]) -> list[Finding]:
    message = tr(
        "The output folder also holds files that this run did not mask",
        "저장할 폴더에 이번에 가리지 않은 파일이 있습니다",
    )
    found = Finding("mask.older_files", "warning", f"{message}: {listed(names, 10)}")
    return [found] if names else []


def _result(copies: list[tuple[str, Outcome]], files: int, out: str) -> Result:
    total, left = sum(one.counts.total() for _, one in copies), files - len(copies)
    rows = [(copy, counts_in_words(one.counts) or "-") for copy, one in copies]
    tally = tr(
        f"{counted(total, 'value')} masked or removed "
        f"in {len(copies):,} of {counted(files, 'file')}.",
        f"파일 {files:,}개 중 {len(copies):,}개에서 개인정보 {total:,}건을 가리거나 지웁니다.",
    )
    done = tr(
        f"Saved {counted(len(copies), 'copy', 'copies')} in {out}. The originals are unchanged.",
        f"사본 {len(copies):,}개를 저장했습니다: {out} (원본은 그대로입니다)",
    )
    if left:
        done += tr(
            f" Not masked, and left out: {counted(left, 'file')}.",
            f" 가리지 못해 뺀 파일이 {left:,}개 있습니다.",
        )
    records = [
        {"source": one.name, "output": copy, "masked": one.counts.total()} for copy, one in copies
    ]
    return Result(
        blocks=[
            Table(Text("Copies", "사본"), _COLUMNS, rows),
            Message(tally),
            Message(not_sought(), quiet=True),
        ],
        done=done if copies else "",
        meta={"files": files, "copies": len(copies), "masked": total, "refused": left},
        data={"files": records, "out_dir": out},
    )
