from typing import Annotated, Literal

from sayso.commands.framework.declaration import DEFAULT_LIMIT, MaxFindings, arg
from sayso.commands.selection.arguments import Selection

Target = Literal["pdf", "png", "jpg", "xlsx", "csv", "txt"]


class ConvertArguments(Selection, kw_only=True):
    to: Annotated[Target, arg("The format to make", "만들 형식")]
    out_dir: Annotated[
        str,
        arg(
            "Write into this folder (default: beside each file)",
            "저장할 폴더 (기본: 원본 옆)",
            "-d",
        ),
    ] = ""
    max_findings: MaxFindings = DEFAULT_LIMIT
