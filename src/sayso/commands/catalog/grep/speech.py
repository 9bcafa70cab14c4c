from sayso.commands.common.speech import PAGING
from sayso.commands.framework.speech import Option, Slot, Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="grep",
        command="grep",
        sample=Text("which documents mention 위약금?", "위약금 나오는 문서 찾아줘"),
        words=r"mention|contain|search|inside|grep|언급|들어간|들어 ?있|포함|검색|나오",
        takes="place",
        deep=True,
        slots=(
            Slot(
                "text", "text", question=Text("What text should I look for?", "어떤 글을 찾을까요?")
            ),
        ),
        reads_as={"has": "text", "old": "text"},
        typed_only=PAGING,
        options=(
            Option(
                r"case.?insensitive\w*|ignor\w+ (?:the )?case|any case|대소문자 ?(?:구[분별] ?(?:없이|안 ?\S*|하지 ?\S+)|무시\S*|상관 ?없이)",
                {"ignore_case": True},
                Text("search for Report, ignoring case", "대소문자 구분 없이 Report 검색해줘"),
            ),
            Option(
                r"case.?sensitive\w*|(?:match\w*|exact) (?:the )?(?:exact )?case|대소문자 ?(?:구[분별]|맞[춰게])\S*",
                {"ignore_case": False},
                Text(
                    "search the files for ERROR, case sensitive", "대소문자 구분해서 ERROR 검색해줘"
                ),
            ),
            Option(
                r"# lines? (?:of )?(?:context|around(?: each match)?|before and after|either side)|(?:앞뒤|전후|위아래)로? ?# ?줄\S*(?: 같이)?",
                {"context": "#"},
                Text(
                    "search for 위약금 with 2 lines of context",
                    "위약금 검색해서 앞뒤 2줄 같이 보여줘",
                ),
            ),
            Option(
                r"reg(?:ular )?ex(?:p|pression)?|정규(?:표현)?식",
                {"regex": True},
                Text('search for "a+b" as a regex', '정규식으로 "a+b" 검색해줘'),
            ),
            Option(
                r"every (?:match|occurrence)|all (?:the )?(?:matches|occurrences)|빠짐없이",
                {"per_file": 0},
                Text("search for 위약금 and show every match", "위약금 나오는 곳 빠짐없이 찾아줘"),
            ),
        ),
    ),
)
