from typing import Annotated

from sayso.commands.framework.declaration import DEFAULT_LIMIT, MaxFindings, arg
from sayso.commands.selection.arguments import Selection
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
