"""A step is explained in words that need no knowledge of a shell."""

import pytest


@pytest.mark.parametrize(
    ("line", "english", "korean"),
    [
        (
            "mv . Archive/ --kind pdf --older-than 1mo",
            "Moves PDF files in this folder older than 1 month to Archive",
            "현재 폴더의 PDF 파일 중 수정한 지 1개월이 넘은 것을 Archive로 옮깁니다",
        ),
        ("mv a.txt b.txt", "Renames a.txt to b.txt", "a.txt의 이름을 b.txt로 바꿉니다"),
        (
            "cp docs/*.pdf 보관",
            "Copies PDF files in docs to 보관",
            "docs의 PDF 파일을 보관으로 복사합니다",
        ),
        (
            "rm * --except =초안 --newer-than 2주",
            'Moves everything in this folder changed in the last 2 weeks, except "초안"'
            " to sayso's trash",
            '현재 폴더의 모든 항목 중 최근 2주 안에 수정했고 "초안"이 아닌 것을'
            " sayso 휴지통으로 옮깁니다",
        ),
        (
            "find --kind photos --largest 5 --since 오늘",
            "Finds the 5 largest image files in this folder (subfolders too) changed today",
            "현재 폴더(하위 폴더 포함)의 사진 파일 중 오늘 수정한 것에서 가장 큰 5개를 찾습니다",
        ),
        (
            "rename docs -r --case lower",
            "Renames files in docs (subfolders too): lower case",
            "docs(하위 폴더 포함)의 파일의 이름을 바꿉니다: 소문자로",
        ),
        ("cd ..", "Goes to the folder above", "상위 폴더로 이동합니다"),
        ("mkdir a b", "Creates the folders a, b", "a, b 디렉토리를 생성합니다"),
    ],
)
def test_explanations(workspace, line, english, korean):
    workspace.make({"a.txt": "", "docs/a.pdf": ""})
    for language, expected in (("en", english), ("ko", korean)):
        planned = workspace.sayso("ask", f"pwd && {line}", "--dry-run", "--lang", language)
        assert planned.data["steps"][1]["explanation"] == expected
