from sayso.commands.catalog.mask.arguments import MaskArguments
from sayso.commands.common.personal import kinds_in_words
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.wording import in_words
from sayso.contract.language import Text, josa, tr


def run(args: MaskArguments, context: Context) -> Result:
    from sayso.commands.catalog.mask.masking import mask_all

    return mask_all(args, context)


def explain(args: MaskArguments) -> str:
    what, kinds = in_words(args), kinds_in_words(args.only)
    where = args.out_dir or tr("a new folder", "새 폴더")
    return tr(
        f"Copies {what} to {where}, with {kinds} masked, and without authors, comments, "
        "speaker notes and tracked changes",
        f"{josa(kinds, '을/를')} 가리고 작성자, 메모, 발표자 노트, 변경 추적을 지운 "
        f"사본을 만듭니다: {what} → {where}",
    )


COMMANDS = (
    Command(
        name="mask",
        arguments=MaskArguments,
        summary=Text(
            "Make copies with personal data masked, and without authors, comments and notes",
            "개인정보를 가리고 작성자, 메모, 노트를 지운 사본을 만듭니다",
        ),
        examples=("mask Contracts -o out", "mask Contracts --only rrn --only phone --dry-run"),
        tasks=(
            Text(
                "Hand documents over without personal data", "개인정보를 가려서 문서를 넘기고 싶다"
            ),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
