from typing import Annotated

from sayso.commands.framework.declaration import DEFAULT_LIMIT, MaxFindings, arg
from sayso.commands.selection.arguments import Selection


class ShrinkArguments(Selection, kw_only=True):
    max_size: Annotated[
        str, arg("Each file at most this large, such as 500KB", "파일마다 최대 용량 (예: 500KB)")
    ] = ""
    total_size: Annotated[
        str, arg("All together at most this large, such as 10MB", "모두 합한 최대 용량 (예: 10MB)")
    ] = ""
    width: Annotated[
        int, arg("Pictures: at most this many pixels wide", "사진: 최대 가로 픽셀", minimum=0)
    ] = 0
    height: Annotated[
        int, arg("Pictures: at most this many pixels high", "사진: 최대 세로 픽셀", minimum=0)
    ] = 0
    percent: Annotated[
        int,
        arg("Pictures: this share of their width and height", "사진: 가로세로 비율(%)", minimum=0),
    ] = 0
    out_dir: Annotated[
        str,
        arg(
            "Write into this folder (default: one file beside its original, more in a new folder)",
            "저장할 폴더 (기본: 하나면 원본 옆, 여럿이면 새 폴더)",
            "-d",
        ),
    ] = ""
    output: Annotated[
        str, arg("The name for the copy of one file", "파일 하나일 때 사본의 이름", "-o")
    ] = ""
    max_findings: MaxFindings = DEFAULT_LIMIT
