from sayso.commands.catalog.office_replace.arguments import ReplaceArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.wording import in_words
from sayso.contract.language import Text, josa, tr


def run(args: ReplaceArguments, context: Context) -> Result:
    from sayso.commands.catalog.office_replace.replacing import replace_all

    return replace_all(args, context)


def explain(args: ReplaceArguments) -> str:
    what, where = in_words(args), args.out_dir or tr("a new folder", "새 폴더")
    if args.rules:
        change = tr(f"by the rules in {args.rules}", f"{args.rules}의 규칙대로")
    else:
        pairs = ((f"'{old}'", f"'{new}'") for old, new in zip(args.old, args.to, strict=False))
        change = ", ".join(
            tr(f"{old} with {new}", f"{josa(old, '을/를')} {josa(new, '으로/로')}")
            for old, new in pairs
        )
    return tr(
        f"Replaces {change} in copies of {what}, saved in {where}",
        f"{change} 바꾼 사본을 만듭니다: {what} → {where}",
    )


COMMANDS = (
    Command(
        name="office-replace",
        arguments=ReplaceArguments,
        summary=Text(
            "Replace text in copies of Word, Excel, PowerPoint, HWPX and text files",
            "Word, Excel, PowerPoint, HWPX, 텍스트 파일의 글을 바꾼 사본을 만듭니다",
        ),
        examples=(
            "office-replace Contracts --from 한빛전자 --to 새롬물산 --dry-run",
            "office-replace Contracts -r --from 한빛 --to 새롬 --from 서울 --to 부산 -o out",
        ),
        tasks=(
            Text(
                "Replace a word in many Office documents (always --dry-run first)",
                "Office 문자열을 일괄로 치환하고 싶다 (반드시 먼저 --dry-run)",
            ),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
