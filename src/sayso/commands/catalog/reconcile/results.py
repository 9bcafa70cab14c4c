"""The differences that `reconcile` found, as they are shown and saved."""

from collections.abc import Iterable, Mapping, Sequence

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
_BY_AMOUNT = Text("Paired by amount and date alone", "금액과 날짜만으로 짝지은 것")


def listed_differences(
    args: ReconcileArguments,
    account: Iterable[str],
    columns: list[Cells],
    counts: dict[str, int],
    out: str,
    more_sheets: Mapping[str, Records],
    context: Context,
    by_amount: Sequence[Cells] = (),
) -> Result:
    """`out` is the path to save them at, if any. `by_amount` lists the pairs that are unsure."""
    height, most = len(columns[0].texts), args.max_findings
    blocks: list[Block] = [*map(Message, account)]
    blocks += [table_block(TITLE, columns, most)] if height else []
    result = Result(blocks=blocks, data={"rows": json_rows(columns, most), "counts": counts})
    if 0 < most < height:
        result.data["rowsTotal"] = height
        blocks.append(_only_first(most, height))
    if by_amount:
        count = len(by_amount[0].texts)
        check = tr("Check that each is one payment.", "같은 건이 맞는지 확인하세요.")
        blocks.append(Message(f"{_BY_AMOUNT}: {count:,}. {check}"))
        blocks.append(table_block(_BY_AMOUNT, by_amount, most))
        blocks += [_only_first(most, count)] if 0 < most < count else []
        result.data |= {"byAmount": json_rows(by_amount, most), "byAmountTotal": count}
        more_sheets = {str(_BY_AMOUNT): records(by_amount), **more_sheets}
    if out:
        label = stage_sheets(out, {str(TITLE): records(columns), **more_sheets}, context)
        result.done, result.subjects = tr(f"Saved {label}.", f"저장했습니다: {label}"), [out]
    elif height or by_amount:
        result.offers = [Offer(tr("Save it as a workbook", "엑셀로 저장"), values={"output": "."})]
    return result


def _only_first(most: int, height: int) -> Message:
    text = tr(f"The first {most:,} of {height:,}.", f"{height:,}줄 중 {most:,}줄입니다.")
    return Message(text, "--max-findings 0", quiet=True)
