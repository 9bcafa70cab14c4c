"""Small word lists: kinds of file, names of punctuation, and the Korean-English glossary."""

import os
import re
from functools import cache

from sayso.workspace.kinds import KINDS

ABOUT_NAMES = (
    r"들어[가간]|포함|붙은|관련|이름|파일명|제목|name|contain|with|title|match|related|having"
)

_KIND_WORDS = {
    "images": "사진|이미지|그림|짤|photo(?:graph)?|picture|image|pic|graphic",
    "video": "동영상|영상|비디오|video|movie|clip|film",
    "audio": "음악|오디오|노래|음원|음성|녹음|소리|music|audio|song|sound|track",
    "documents": "문서|서류|doc(?:ument)?|office",
    "word": "워드|ms ?워드|(?:ms |microsoft )?word",
    "hangul": "한글|아래아?한글|hangul|hancom",
    "excel": "엑셀|액셀|(?:ms |microsoft )?excel|workbook",
    "spreadsheets": "스프레드시트|시트|spread ?sheet|sheet",
    "slides": "피피티|파워포인트|슬라이드|프레젠테이션|ppt|power ?point"
    "|presentation|slide(?: ?deck|show)?|deck",
    "text": "텍스트|메모장|(?:plain )?text",
    "archives": "압축|archive|compressed",
    "installers": "설치(?: ?프로그램)?|인스톨러|install(?:er|ation)?|setup",
    "temporary": "임시|temp(?:orary)?",
    "fonts": "폰트|글꼴|font",
    "pdf": "피디에프",
    "zip": "집|zipped",
    "jpg,jpeg": "jpeg|제이피지",
    "md": "마크다운|markdown",
    "log": "로그",
    "exe": "실행",
    "psd": "포토샵|photoshop",
    "ai": "일러스트(?:레이터)?|illustrator",
    "py": "파이썬|python",
    "js": "자바스크립트|javascript",
    "ejs,js,py,sh": "스크립트|script",
    "sh": "(?:shell|bash)(?: script)?",
    "pl": "perl",
    "rb": "ruby",
    "cpp": r"c\+\+",
    "lnk,url": "바로 ?가기|shortcut",
    "srt,smi,vtt": "자막|subtitle",
}
_GENERIC_TAIL = re.compile(
    r"(?<=.)(?:[ -]?(?:파일|문서|형식|확장자|타입|자료|들)|[ -](?:files?|doc(?:ument)?s?"
    r"|images?|photos?|pictures?|videos?|sheets?|spreadsheets?|decks?"
    r"|archives?|format|source|extension))+$"
)
_EXTENSIONS = frozenset().union(
    *(kind.extensions for kind in KINDS.values()),
    (
        "log bak psd ai eps dwg dxf indd srt smi vtt lnk url eml msg ics vcf ini cfg conf"
        " dat db swp php pyc jar class dll rb pl tex torrent raw htm bat ipynb orig o"
    ).split(),
) - {"show", "cell", "pages", "numbers", "part", "key", "go"}

_SIGNS = {
    " ": r"공백|띄어 ?쓰기|빈 ?칸|스페이스|(?:white ?|blank )?space(?: character)?|blank",
    "_": r"밑줄|언더 ?바|언더스코어|under ?(?:score|line)(?: character)?",
    "-": r"하이픈|대시|줄표|hyphen|dash|dashe",
    ".": r"점|마침표|dot|period",
    ",": r"쉼표|콤마|comma",
    "": r"nothing",
}


def kind_of(words: str, *, any_extension: bool = False) -> str | None:
    """`words` as a value of `--kind`. With `any_extension`, a short unknown word is one too."""
    words = re.sub(r".*\((\.?\w+)\)$", r"\1", words.lower().strip())  # 엑셀(xlsx)
    if found := re.fullmatch(r"\*?\.([a-z0-9.]{1,12})", bare := _GENERIC_TAIL.sub("", words)):
        return "." + found[1]
    for form in dict.fromkeys((words, bare, re.sub("'?s$", "", words), re.sub("'?s$", "", bare))):
        for kind, pattern in _KIND_WORDS.items():
            if re.fullmatch(pattern, form):
                return kind
        if form in _EXTENSIONS:
            return "." + form
    return "." + bare if any_extension and re.fullmatch(r"[a-z0-9]{1,5}", bare) else None


def literal(words: str) -> str:
    """The character that `words` name, such as `_` for 밑줄, or else the words themselves."""
    named = (sign for sign, name in _SIGNS.items() if re.fullmatch(f"(?:{name})s?", words.lower()))
    return next(named, words)


def singular(word: str) -> str:
    if len(word) > 3 and word.isascii() and not word.endswith("ss"):
        return re.sub(r"ies$", "y", word).removesuffix("s")
    return word.removesuffix("들") or word


@cache
def _glossary() -> dict[str, set[str]]:
    with open(os.path.join(os.path.dirname(__file__), "glossary.txt"), encoding="utf-8") as file:
        groups = [line.split() for line in file if not line.startswith("#")]
    same: dict[str, set[str]] = {}
    for group in groups:
        for word in group:
            same.setdefault(word, set()).update(group)
    return same


def synonyms(word: str) -> set[str]:
    return _glossary().get(word) or _glossary().get(singular(word)) or set()


_MANNERS: list[tuple[str, dict[str, object]]] = [
    (r"확장자|extension", {"by": "extension"}),
    (r"종류|유형|타입|형식|type|kind|categor|format", {"by": "kind"}),
    (r"월 ?별|달 ?별|월 단위|날짜 ?별|month|by date", {"by": "month"}),
    (r"[연년]도? ?별|해별|year", {"by": "year"}),
    (r"소문자|lower|small letter", {"case": "lower"}),
    (r"첫 ?글자|title|capitali[sz]e", {"case": "title"}),
    (r"대문자|upper|capital|caps", {"case": "upper"}),
    (r"번호|순번|넘버|숫자|number|sequen|1, ?2", {"number": True}),
    (r"오늘|today|current date", {"date": "today"}),
    (r"날짜|일자|date", {"date": "modified"}),
    (r"자[소모]|깨진|hangul|korean|nfc|decompos", {"fix_hangul": True}),
    (r"둘 ?다|both", {"on_conflict": "keep-both"}),
    (
        r"건너|스킵|skip|(?:without|not|n't|never|no) ?\w* ?(?:overwrit|clobber|replac)"
        r"|덮어.*(?:말|않|마)",
        {"on_conflict": "skip"},
    ),
    (r"덮어|overwrit|replac", {"on_conflict": "replace"}),
]


def manner(words: str, keys: tuple[str, ...]) -> dict[str, object] | None:
    """The option among `keys` that a `how` span asks for."""
    words = words.lower()
    if "case" in keys and re.search(r"lower.*upper|소문자.*대문자", words):  # from one to the other
        return {"case": "upper"}
    options = (values for cue, values in _MANNERS if re.search(cue, words))
    return next((values for values in options if values.keys() <= set(keys)), None)
