from typing import Annotated

from sayso.commands.common.personal import Only
from sayso.commands.framework.declaration import Limit, Offset, arg
from sayso.commands.selection.arguments import Selection


class GrepArguments(Selection, kw_only=True):
    text: Annotated[str, arg("The text to look for", "찾을 글", positional=True, first=True)] = ""
    personal: Annotated[
        bool,
        arg(
            "In place of a text, find personal data: resident, social security, phone, card, "
            "account, passport and driving licence numbers, e-mail and IP addresses",
            "글 대신 개인정보를 찾음: 주민·전화·카드·계좌·여권·운전면허·사회보장번호, "
            "이메일, IP 주소",
        ),
    ] = False
    only: Only = []
    regex: Annotated[bool, arg("The text is a regular expression", "정규식으로 찾음", "-E")] = False
    ignore_case: Annotated[bool, arg("Match in any case", "대소문자를 가리지 않음", "-i")] = True
    context: Annotated[
        int,
        arg(
            "Also this many lines, paragraphs or cells on each side of a match",
            "찾은 곳 앞뒤로 함께 보여 줄 줄, 문단, 셀의 수",
            "-C",
            minimum=0,
        ),
    ] = 0
    per_file: Annotated[
        int, arg("Matches shown of each file (0: all)", "파일마다 표시할 개수 (0: 전부)", minimum=0)
    ] = 5
    limit: Limit = 40
    offset: Offset = 0

    def __post_init__(self) -> None:
        if self.personal and self.text:  # with no text to give, the first word is a name too
            self.paths, self.text = [self.text, *self.paths], ""
