from sayso.commands.common.speech import PAGING, REMOVING
from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

_SAME = r"duplicat|dupe|identical|twice|same|cop(?:y|ies)|중복|똑같|같은|겹치|두 ?번"

SPEECH = (
    Speech(
        verb="duplicates",
        is_everyday=True,
        command="duplicates",
        sample=Text("are there duplicate files?", "중복 파일 있어?"),
        words=_SAME,
        takes="place",
        deep=True,
        typed_only=PAGING,
    ),
    Speech(
        verb="dedupe",
        command="duplicates",
        sample=Text("remove the duplicates in {folder}", "{folder} 중복 파일 지워줘"),
        words=rf"{REMOVING}|정리|clean|keep|남[기겨]",
        also_said=("rm", "cp"),
        takes="place",
        deep=True,
        removes=True,
        fixed={"trash": True},
    ),
)
