from sayso.commands.common.speech import MAKING, PAGING, SHEET
from sayso.commands.framework.speech import Draft, Option, Slot, Speech
from sayso.commands.framework.step import Step
from sayso.contract.language import Text, tr
from sayso.workspace.names import split_extension

_TABLE = Option(
    SHEET,
    {"table": "$"},
    Text("check the 직원 sheet of 경비내역.xlsx for errors", "경비내역.xlsx 직원 시트 검사해줘"),
)


def _finish(draft: Draft) -> list[Step]:
    values = draft.values
    if values.pop("mark", False):
        values["annotate"] = split_extension(values["data"])[0] + tr("_checked.xlsx", "_검사.xlsx")
    return [draft.step("fieldcheck validate")]


SPEECH = (
    Speech(
        verb="fieldcheck",
        command="fieldcheck validate",
        sample=Text("check 경비내역.xlsx for errors", "경비내역.xlsx 틀린 데 없는지 검사해줘"),
        words=r"check|validat|verif|error|\bmark|annotat|highlight|검사|검증|점검|오류|틀린|표시|색칠",
        takes="each",
        argument="data",
        slots=(Slot("with", "rules", "file"),),
        options=(
            Option(
                r"(?:mark|highlight|colou?r|annotat)\w*(?: (?:the )?(?:\w+ )?(?:cells|errors|ones))?|(?:틀린|오류|잘못된)? ?(?:칸|셀|곳|데|부분)?\S? ?(?:표시|색칠)\S*",
                {"mark": True},
                Text(
                    "check 경비내역.xlsx and mark the bad cells",
                    "경비내역.xlsx 검사해서 틀린 칸 표시해줘",
                ),
            ),
            _TABLE,
        ),
        finish=_finish,
        finished=("annotate",),
        typed_only=("fail_on", *PAGING),
    ),
    Speech(
        verb="draftrules",
        command="fieldcheck init",
        sample=Text(
            "draft checking rules from 경비내역.xlsx", "경비내역.xlsx 보고 검사 규칙 만들어줘"
        ),
        words=rf"\binit\b|\bdraft|초안|{MAKING}",
        takes="each",
        argument="data",
        slots=(Slot("new", "output"), Slot("how", "table")),
        also_said=("table",),
    ),
    Speech(
        verb="checkrules",
        command="fieldcheck check-rules",
        sample=Text("is the rules file rules.yaml valid?", "rules.yaml 규칙 파일 문제 없는지 봐줘"),
        words=r"rules|규칙",
        slots=(Slot("file", "rules", "file"),),
        reads_as={"with": "file"},
    ),
)
TYPED_ONLY = ("fieldcheck rules",)
