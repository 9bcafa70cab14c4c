from sayso.commands.common.speech import LOOKING, PAGING, SHEET
from sayso.commands.framework.speech import Draft, Option, Speech
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text
from sayso.workspace.kinds import endings

_NO_TEXT = endings(["images", "video", "audio"])


def _finish(draft: Draft) -> list[Step]:
    """What has no text to show is listed or opened."""
    path = draft.values["path"]
    if draft.paths.view.is_folder(draft.paths.resolve(path)) or path.lower().endswith(".zip"):
        return [make_step("ls", path=path)]
    return [make_step("open", path=path) if path.lower().endswith(_NO_TEXT) else draft.step("cat")]


SPEECH = (
    Speech(
        verb="cat",
        is_everyday=True,
        command="cat",
        sample=Text("show what {file} says", "{file} 내용 보여줘"),
        words=rf"read|content|\bsays?\b|open|print|lines?\b|내용|읽|열어|줄|적[혀힌]|써 ?있|{LOOKING}",
        takes="each",
        finish=_finish,
        typed_only=PAGING,
        options=(
            Option(
                r"(?:first|top|opening)(?: #| few)? (?:lines?|rows?)|(?:첫|처음|맨 ?[앞위]|앞|위)(?:에서|에|의|부분|쪽)? ?(?:# ?)?(?:줄|행)",
                {"head": "#"},
                Text("show the first 2 lines of todo.txt", "todo.txt 처음 두 줄만 보여줘"),
            ),
            Option(
                r"(?:last|bottom|final)(?: #| few)? (?:lines?|rows?)|(?:마지막|맨 ?(?:끝|뒤|아래|밑)|끝|뒤|아래|밑)(?:에서|에|의|부분|쪽)? ?(?:# ?)?(?:줄|행)",
                {"tail": "#"},
                Text("show the last line of todo.txt", "todo.txt 마지막 3줄 보여줘"),
            ),
            Option(
                r"(?:pages?|slides?) (\d[\d,-]*)|(\d[\d,-]*) ?(?:번 )?(?:쪽|페이지|슬라이드)",
                {"pages": "$"},
                Text("show page 2 of printer_manual.pdf", "printer_manual.pdf 2쪽 보여줘"),
            ),
            Option(
                SHEET,
                {"sheet": "$"},
                Text("show the 직원 sheet of 경비내역.xlsx", "경비내역.xlsx 직원 시트 보여줘"),
            ),
            Option(
                r"((?:제 ?)?\d+ ?[조장절항]|(?:article|section|chapter|clause) [\d.]+)(?:부터)?",
                {"from": "$"},
                Text("show section 3 of report.txt", "report.txt 42조 보여줘"),
            ),
        ),
    ),
)
