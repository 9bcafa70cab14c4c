from typing import Annotated

from msgspec import field

from sayso.commands.common.replacements import FixParticles, InsideWords
from sayso.commands.framework.declaration import (
    DEFAULT_LIMIT,
    Limit,
    MaxFindings,
    Offset,
    arg,
)
from sayso.commands.selection.arguments import Selection


class ReplaceArguments(Selection, kw_only=True):
    old: Annotated[
        list[str],
        arg("The text to find; repeat it for several pairs", "찾을 글 (여러 쌍이면 반복)"),
    ] = field(default=[], name="from")
    to: Annotated[
        list[str], arg('The new text, one for each ("" removes it)', '바꿀 글 (""이면 지움)')
    ] = []
    rules: Annotated[
        str,
        arg(
            "A CSV, XLSX or YAML file of rules, with `before` and `after`",
            "`변경 전`, `변경 후`가 적힌 규칙 파일 (CSV, XLSX, YAML)",
        ),
    ] = ""
    out_dir: Annotated[
        str,
        arg(
            "Write the changed copies here (default: a new folder beside the input)",
            "바뀐 사본을 저장할 폴더 (기본: 원본 옆의 새 폴더)",
            "-o",
        ),
    ] = ""
    targets: Annotated[
        list[str],
        arg(
            "Where to replace: text (default), sheet, file, formula or all",
            "바꿀 곳: text (기본), sheet, file, formula, all",
        ),
    ] = []
    whole: Annotated[
        bool, arg("Match only a whole cell or paragraph", "셀이나 문단 전체가 같을 때만")
    ] = False
    regex: Annotated[
        bool, arg("Take the texts to find as regular expressions", "찾을 글을 정규식으로 해석")
    ] = False
    ignore_case: Annotated[bool, arg("Ignore letter case", "대소문자 무시", "-i")] = False
    inside_words: InsideWords = False
    fix_particles: FixParticles = True
    copy_all: Annotated[
        bool, arg("Also copy the files that did not change", "바뀌지 않은 파일도 복사")
    ] = False
    keep_previews: Annotated[
        bool,
        arg(
            "Keep a preview picture that may show the old text",
            "예전 글이 보일 수 있는 미리 보기 그림을 그대로 두기",
        ),
    ] = False
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0
    max_findings: MaxFindings = DEFAULT_LIMIT
