from sayso.commands.common.speech import PAGING
from sayso.commands.framework.speech import Option, Slot, Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="tree",
        command="tree",
        sample=Text("show the folder structure", "폴더 구조 보여줘"),
        words=r"tree|structure|hierarch|laid out|layout|구조|트리|계층",
        slots=(Slot("in", "path", "folder"), Slot("count", "depth", "number")),
        reads_as={"file": "in", "to": "in", "deep": "", "both": "", "dirs": "", "hidden": "how"},
        typed_only=PAGING,
        options=(
            Option(
                r"(?:depth |(?:down |up )?to )?# ?(?:levels?(?: deep)?|단계(?: 깊이)?)|(?:depth|깊이) (\d+)",
                {"depth": "#"},
                Text("show the folder tree, two levels deep", "폴더 구조 2단계까지만 보여줘"),
            ),
            Option(
                r"hidden|숨[김긴겨]\S*",
                {"hidden": True},
                Text("show the folder tree with hidden files", "숨김 파일까지 폴더 구조 보여줘"),
            ),
        ),
    ),
)
