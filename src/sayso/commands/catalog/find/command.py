from typing import Annotated

from sayso.commands.common.listing import listing, nothing_found
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import DEFAULT_LIMIT, Command, Limit, Offset, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select
from sayso.commands.selection.wording import in_words
from sayso.contract.language import Text, counted, josa, tr

_DEFAULTS = {"look_inside": True, "recursive": True, "folders": True}


class FindArguments(Selection, kw_only=True):
    count: Annotated[bool, arg("Say only how many", "개수만 표시")] = False
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0


def run(args: FindArguments, context: Context) -> Result:
    entries = select(args, context, **_DEFAULTS)
    folders = sum(entry.kind == "folder" for entry in entries)
    files = len(entries) - folders
    if args.count:
        parts = [tr(counted(files, "file"), f"파일 {files:,}개")] * (files > 0 or not folders)
        parts += [tr(counted(folders, "folder"), f"폴더 {folders:,}개")] * (folders > 0)
        result = Result(output=", ".join(parts), subjects=[entry.path for entry in entries])
    else:
        result = listing(entries, context, lambda e: context.label(e.path), args.limit, args.offset)
    result.data |= {"total": len(entries), "files": files, "folders": folders}
    if not entries:
        result.findings.append(nothing_found(args, context, **_DEFAULTS))
    return result


def explain(args: FindArguments) -> str:
    what = in_words(args, inside=True, deep=True)
    if args.count:
        return tr(f"Counts {what}", f"{what}의 개수를 셉니다")
    return tr(f"Finds {what}", f"{josa(what, '을/를')} 찾습니다")


COMMANDS = (
    Command(
        name="find",
        arguments=FindArguments,
        summary=Text(
            "Find or count files by name, kind, size or age",
            "이름, 종류, 크기, 날짜로 파일을 찾거나 셉니다",
        ),
        examples=("find --name report", "find Downloads --kind pdf --count", "find --largest 3"),
        tasks=(Text("Find a file by its name, kind, size or age", "조건에 맞는 파일을 찾고 싶다"),),
        run=run,
        explain=explain,
    ),
)
