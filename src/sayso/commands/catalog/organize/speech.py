from sayso.commands.common.speech import CONFLICTS, TIDYING
from sayso.commands.framework.speech import Option, Slot, Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="organize",
        is_everyday=True,
        command="organize",
        sample=Text("tidy up {folder}", "{folder} 폴더 정리해줘"),
        words=rf"{TIDYING}|\barrang|declutter|\bmess|straighten|separate|\bsplit|나눠|나누|깔끔|묶어",
        also_said=("mv",),
        takes="place",
        slots=(Slot("to", "into", "destination"),),
        reads_as={"dirs": ""},
        options=(
            Option(
                r"(?:file )?extensions?(?:.?wise)?|확장자(?:끼리|마다)?",
                {"by": "extension"},
                Text("sort Downloads by extension", "Downloads 확장자별로 정리해줘"),
            ),
            Option(
                r"(?:file ?)?(?:types?|kinds?|formats?|categor\w+)(?:.?wise)?|(?:종류|유형|타입|형식)(?:끼리|마다| 따라)?",
                {"by": "kind"},
                Text("sort Downloads by type", "Downloads 종류별로 정리해줘"),
            ),
            Option(
                r"month(?:s|ly|.?wise)?(?: modified)?|by date(?: modified)?|(?:수정\S* )?(?:[월달] ?(?:별|단위|마다)|날짜 ?별)",
                {"by": "month"},
                Text("sort Pictures by month", "Pictures 월별로 정리해줘"),
            ),
            Option(
                r"year(?:s|ly|.?wise)?(?: modified)?|(?:수정\S* )?(?:[연년]도?|해) ?(?:별|단위|마다)",
                {"by": "year"},
                Text("sort Pictures by year", "Pictures 연도별로 정리해줘"),
            ),
            Option(
                r"by name|이름 ?별",
                {"by": "name"},
                Text("sort Downloads into folders by name", "Downloads 이름별로 정리해줘"),
            ),
            *CONFLICTS,
        ),
    ),
)
