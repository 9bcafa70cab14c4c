from typing import Annotated

from sayso.commands.context import Context
from sayso.commands.declaration import DEFAULT_LIMIT, Command, MaxFindings, Result, arg
from sayso.commands.selection import Selection
from sayso.commands.selection_words import in_words, place_in_words
from sayso.contract.language import Text, josa, tr
from sayso.documents.model import TrackChanges


class Doc2mdArguments(Selection, kw_only=True):
    out_dir: Annotated[
        str,
        arg(
            "Write into this folder (default: beside each file)",
            "저장할 폴더 (기본: 원본 옆)",
            "-d",
        ),
    ] = ""
    track_changes: Annotated[
        TrackChanges,
        arg("Accept, reject or show tracked changes", "변경 추적 처리: 적용, 취소, 함께 표시"),
    ] = "accept"
    skip_hidden: Annotated[
        bool,
        arg("Leave out hidden sheets, rows, slides and text", "숨긴 시트, 행, 슬라이드, 글 빼기"),
    ] = False
    front_matter: Annotated[
        bool,
        arg(
            "Start with the title, author and dates, as YAML",
            "제목, 작성자, 날짜를 YAML 머리말로 넣기",
        ),
    ] = False
    strict: Annotated[bool, arg("Exit 1 on a warning too", "경고만 있어도 종료 코드 1")] = False
    max_findings: MaxFindings = DEFAULT_LIMIT


def run(args: Doc2mdArguments, context: Context) -> Result:
    from sayso.commands.converting import convert_all

    return convert_all(args, context)


def explain(args: Doc2mdArguments) -> str:
    what = in_words(args)
    where = place_in_words(args.out_dir) if args.out_dir else tr("the same folder", "같은 폴더")
    return tr(
        f"Converts {what} to Markdown, saved in {where}",
        f"{josa(what, '을/를')} Markdown으로 변환해 {where}에 저장합니다",
    )


COMMANDS = (
    Command(
        name="doc2md",
        arguments=Doc2mdArguments,
        summary=Text(
            "Convert Word, Excel, PowerPoint, PDF, 한글 and draw.io files to Markdown",
            "Word, Excel, PowerPoint, PDF, 한글, draw.io 문서를 Markdown으로 변환합니다",
        ),
        examples=("doc2md Contracts -d out", "doc2md Contracts -r --track-changes show --dry-run"),
        tasks=(
            Text(
                "Read what is inside a Word, Excel, PowerPoint, PDF, 한글 or draw.io file",
                "Word, Excel, PowerPoint, PDF, 한글, draw.io 파일의 내용을 읽고 싶다",
            ),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
