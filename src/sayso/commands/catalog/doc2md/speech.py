from sayso.commands.common.speech import PAGING
from sayso.commands.framework.speech import Option, Slot, Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="doc2md",
        is_everyday=True,
        command="doc2md",
        sample=Text("convert {file} to Markdown", "{file} 마크다운으로 변환해줘"),
        words=r"doc2md|markdown|\bmd\b|\bconvert|마크다운|변환",
        own_words=r"마크다운|markdown",
        also_said=("convert", "mv"),
        takes="things",
        slots=(Slot("to", "out_dir", "destination"),),
        reads_as={"ext": ""},
        typed_only=("strict", *PAGING),
        options=(
            Option(
                r"reject\w* (?:the )?tracked changes|tracked changes rejected|변경 ?(?:내용|추적|사항)\S* (?:거부|무시|반영 ?안)\S*",
                {"track_changes": "reject"},
                Text(
                    "convert Contracts to markdown with tracked changes rejected",
                    "Contracts 변경 내용 거부하고 마크다운으로 변환해줘",
                ),
            ),
            Option(
                r"(?:show\w* )?tracked changes(?: shown| visible)?|변경 ?(?:내용|추적|사항)\S*(?: (?:표시|보이|포함)\S*)?",
                {"track_changes": "show"},
                Text(
                    "convert Contracts to markdown with tracked changes shown",
                    "Contracts 변경 내용 표시해서 마크다운으로 변환해줘",
                ),
            ),
            Option(
                r"(?:without|skip\w*|leav\w+ out) (?:the )?hidden \w+|숨[긴김겨]\S* \S+ (?:빼고|제외\S*)",
                {"skip_hidden": True},
                Text(
                    "convert 경비내역.xlsx to markdown without the hidden sheets",
                    "경비내역.xlsx 숨긴 시트는 빼고 마크다운으로 변환해줘",
                ),
            ),
            Option(
                r"front.?matter|metadata|(?:문서 정보|메타 ?데이터)\S*(?: 포함\S*)?",
                {"front_matter": True},
                Text(
                    "convert Contracts to markdown with front matter",
                    "Contracts 메타데이터 포함해서 마크다운으로 변환해줘",
                ),
            ),
        ),
    ),
)
