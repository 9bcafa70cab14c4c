from sayso.commands.common.speech import LOOKING, PAGING, SORTING
from sayso.commands.framework.speech import Option, Speech
from sayso.contract.language import Text

_FINDS = r"find|search|where|locate|list|which|any|have|찾|검색|어디|어딨|있|목록"

SPEECH = (
    Speech(
        verb="find",
        is_everyday=True,
        command="find",
        sample=Text("find the 5 largest files", "제일 큰 파일 5개 찾아줘"),
        words=f"{_FINDS}|{LOOKING}",
        takes="place",
        deep=True,
        options=SORTING,
        typed_only=PAGING,
    ),
    Speech(
        verb="count",
        command="find",
        sample=Text("how many PDFs are there?", "PDF 몇 개야?"),
        words=r"how many|count|number of|몇|[개갯]수|세어",
        takes="place",
        deep=True,
        fixed={"count": True},
        options=(
            Option(
                r"(?:by|per|of each) (?:file )?extensions?|확장자 ?별",
                {"count_by": "extension"},
                Text("count the files by extension", "확장자별로 몇 개야?"),
            ),
            Option(
                r"(?:by|per|of each) (?:file )?(?:type|kind|format)s?|(?:종류|유형|형식|타입) ?별",
                {"count_by": "kind"},
                Text("count the files by type", "종류별로 몇 개야?"),
            ),
            Option(
                r"(?:by|per|in each) (?:sub)?folder|폴더 ?(?:별|마다)",
                {"count_by": "folder"},
                Text("count the files per folder", "폴더별로 파일 몇 개야?"),
            ),
        ),
    ),
)
