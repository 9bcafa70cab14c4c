from sayso.commands.common.speech import CONFLICTS, NEW_FOLDER
from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="flatten",
        command="flatten",
        sample=Text(
            "bring the files out of the subfolders of {folder}",
            "{folder} 하위 폴더에 있는 파일 전부 밖으로 꺼내줘",
        ),
        words=r"flatten|sub-?folders|un-?nest|꺼내|하위|평탄|끌어",
        also_said=("mv", "rm", "combine"),
        takes="place",
        deep=True,
        slots=(NEW_FOLDER,),
        reads_as={"deep": "", "dirs": "", "empty": ""},
        options=CONFLICTS,
    ),
)
