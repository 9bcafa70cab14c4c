"""The differences that `reconcile` found, as they are shown and saved."""

from collections.abc import Iterable, Mapping

from sayso.commands.catalog.reconcile.arguments import ReconcileArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.tables.saving import json_rows, records, stage_sheets, table_block
from sayso.contract.blocks import Block, Message
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.documents.tables.cells import Cells
from sayso.documents.xlsx_sheet import Records

TITLE = Text("Differences", "대조 결과")


def listed_differences(
    args: ReconcileArguments,
    account: Iterable[str],
    columns: list[Cells],
    counts: dict[str, int],
    out: str,
    more_sheets: Mapping[str, Records],
    context: Context,
) -> Result:
    """`out` is the path to save them at, if any."""
    height, most = len(columns[0].texts), args.max_findings
    blocks: list[Block] = [*map(Message, account)]
    blocks += [table_block(TITLE, columns, most)] if height else []
    result = Result(blocks=blocks, data={"rows": json_rows(columns, most), "counts": counts})
    if 0 < most < height:
        result.data["rowsTotal"] = height
        more = tr(f"The first {most:,} of {height:,}.", f"{height:,}줄 중 {most:,}줄입니다.")
        blocks.append(Message(more, "--max-findings 0", quiet=True))
    if out:
        label = stage_sheets(out, {str(TITLE): records(columns), **more_sheets}, context)
        result.done, result.subjects = tr(f"Saved {label}.", f"저장했습니다: {label}"), [out]
    elif height:
        result.offers = [Offer(tr("Save it as a workbook", "엑셀로 저장"), values={"output": "."})]
    return result
