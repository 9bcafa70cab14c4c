from typing import Annotated

from sayso.commands.common.personal import Only
from sayso.commands.framework.declaration import DEFAULT_LIMIT, MaxFindings, arg
from sayso.commands.selection.arguments import Selection


class MaskArguments(Selection, kw_only=True):
    out_dir: Annotated[
        str,
        arg(
            "Write the copies here (default: a new folder beside the input)",
            "사본을 저장할 폴더 (기본: 원본 옆의 새 폴더)",
            "-o",
            "-d",
        ),
    ] = ""
    only: Only = []
    max_findings: MaxFindings = DEFAULT_LIMIT
