"""Plain words that confirm or contradict the model. Each is a regular expression."""

REMOVES = (
    r"지[워우울운웠]|삭[제재]|샥제|없[애앨]|버[려리릴]|날[려리]|치[워우]|휴지통|제거|폐기|파기"
    r"|비[워우]|딜리트|쓰레기통|정리|ㅅㅈ|\b(?:de?l|d[el]{2,3}[ea]?te?|r[em]{2,3}o?v|rm|trash|eras"
    r"|wip|bin|rid|discard|toss|drop|purg|nuk|kill|clear|clean|dump|junk|throw|unlink|destroy|scrap"
    r"|ditch|chuck|gone|zap|empt|lose|can go|prun|eliminat|axe|recycle|dispos|blow)"
)
_A_FILE = r"파일|문서|메모|노트|텍스트|\.\w|file|doc|note|memo|text|txt"
ABOUT_FILES = (
    rf"{_A_FILE}|폴더|디렉|여기|용량|크기|[것거]|수정|바뀐|받은"
    r"|chang|modif|edit|sav|folder|dir|here|space|size|disk|storage|/"
)

# Without one of its words anywhere in the request, an intent is not acted on.
NEEDED = {
    "rm": REMOVES,
    "dedupe": REMOVES,
    "write": _A_FILE,
    "clear": r"화면|터미널|콘솔|창|클리어|screen|terminal|console|window|display|output|clear|cls",
    "date": r"오늘|금일|날짜|며칠|몇 ?[시일월]|요일|시[간각]"
    r"|date|time|day|clock|year|month",
    "uname": r"시스템|컴|운영|버전|기기|사양|커널|윈도|맥|os|pc|system|computer|machine|kernel"
    r"|version|uname|platform|windows|mac|linux|architecture|hardware|device|laptop",
}

# The unmistakable verb of each intent, in a clause's filler.
VERBS = {
    "rm": r"지[워우]|삭제|\b(?:delet|remov)(?:e|es|ing)\b",
    "cp": r"복사[하해한만]|복사$|^back ?up|\bcop(?:y|ies) (?:□|it|the|to|file)",
    "zip": r"압축[하해]|\bzip (?:□|it|the|up)",
    "unzip": r"압축\S* ?(?:풀|해제)|\b(?:unzip|unpack|extract)\b",
    "mv": r"옮[겨기]|\bmoves?\b",
    "rename": r"이름\S* ?(?:바[꿔꾸]|변경)|\brenam",
    "exec": r"실행[해시]|돌려(?![놔놓줘])|\brun □",
    "doc2md": r"마크다운|markdown",
}
# A verb in a clause of another intent means that a step went missing, unless it is one of these.
ALSO_SAID_FOR = {
    "rm": ("dedupe", "rename", "replace", "overwrite", "restore", "undo", "purge", "clear"),
    "cp": ("dedupe", "zip"),
    "zip": ("unzip",),
    "mv": ("cd", "organize", "rename", "rm", "doc2md", "undo", "restore"),
    "rename": ("mv", "cp", "replace", "undo"),
    "exec": ("undo", "redo", "restore", "fieldcheck", "doc2md", "diff"),
    "doc2md": ("write",),
}

WONDERS = (
    r"면 (?:어떻게|어찌|무슨)|[해워겨꿔]도 (?:되나|될까|괜찮을|돼\?)|까 ?(?:말까|고민)"
    r"|what (?:if|happens|would|will)|is it (?:safe|ok)|should i\b|how (?:do|can|would) i\b"
    r"|\bcommands? (?:to|for|that)\b|명령어[가를는]? (?:뭐|알려|보여)"
)
FORBIDS = (
    r"지[는도]? ?(?:마(?!지)|말[아라기자것])|면 안 ?[돼되됩](?!\S*\?|[나까])|금지"
    r"|\b(?:do ?n[o']?t|never|shouldn'?t|mustn'?t)\b(?! (?:need|want|mind|forget))"
)
TELLS = (
    r"[했겼웠꿨렸었았](?:대|다[고더네]|어|네|음|습니|더라|거든)\S*\W*$"
    r"|^(?:□ )?(?:i|we|he|she|they)(?: already| just|'ve| have)? (?!need|want|meant)\w+ed □"
)
NEGATES = (
    r"안 ?(?:들어|붙|나오|적[힌혀]|끝나)|빼고|제외|말고|아닌|않[은는]|없는|남기|남겨"
    r"|\b(?:not|no|non|except|but|without|unless|other than|exclud\w+|keep|leave)\b"
    r"|n't(?! (?:need|want))"
)
# Not even a request that only looks may pass over these.
COMPARES = (
    r"\b(?:(?:newer|older|larger|bigger|smaller|more recently) than|regex|owners?|permissions?)\b"
    r"|(?<!\S)/\w+|\b[a-z]+\d+\b"
)
LEAVES_OUT = (
    r"빼|제외|말고|아[닌니]|않|없|남[기겨]|[외밖]에?|안 ?[들붙]|놔|두고"
    r"|\bnot?\b|n'?t\b|non|ex[cp]|but|without|other|ignor|skip|omit|apart|keep|leav|lack|prun|sav"
    r"|aside|minus|besides|bar\b|avoid"
)
ONLY_SOME = (
    r"\b(?:one|some|any|half|first|last|few|most) of\b|일부|하나만|몇"
    r"|^(?:most|some|half|many|a few|several)\b|대부분|거의|절반|웬만|반만"
)
CORRECTS = r"(?<![가-힣])아니(?![가-힣])|아니다|sorry|i mean|\bwait\b|oops|(?:scratch|make) that"
TAKES_BACK = (
    rf"{CORRECTS}|아니|말고|아참|잠깐|잘못|대신|아 "
    r"|\bno\b|not\b|actually|rather|instead|make that|\ber\b"
)
DENIES_WHAT_FOLLOWS = r"\b(?:not|instead of|rather than)(?: \w+){0,2} \W?$"
# An aside may say anything, but these words mean that it is no aside.
NARROWS = (
    r"빼고|제외하|[것거건]만|파일만|\b(?:only (?:if|the|those|files)|except|unless|exclud\w+"
    r"|inode|permission|owned by|accessed|skipping|(?:older|newer|larger|bigger|smaller) than)\b"
)
DEPENDS = (
    r"(?:[시으되하나]|[끝지]나)면,?$|때까지"
    r"|물어보고|(?:확인|허락|승인|결재)\S* ?(?:받고|후|뒤)|농담|장난"
    r"|pending|subject to|provided|as long as|kidding|joking|^ask"
    r"|commands? to|no circumstances|no means|^never|절대|보류"
    r"|^(?:if|when|once|until|unless|after) (?!you (?:get|can|have)|possible)"
)
ANOTHER_FILE = (
    r"□ (?:의|중에?서?)? ?(?:복사본|사본|백업본?|이전 버전)"
    r"|(?:copy|backup|duplicate|version) of (?:the )?□|^(?:out )?of □"
)
# A prohibition that is no more than this leaves no file out: "don't move it", "덮어쓰지는 말고".
ONLY_A_VERB = (
    r"(?:\W|but|and|please|just|do ?n[o']?t|no need to|never|it|them|anything|the originals?"
    r"|move|copy|delete|remove|rename|zip|overwrite|replace|keep|leave|touch|alone|원본[은는]?"
    r"|그대로|[두둬놔]\S*|\S+지[는도]?|\S+[은는] 하지|[마말]\S*|주세요|줘|대신|근데|단)*+"
)
A_MANNER = r"encrypt|password|secure|permanent|read.?only|암호|비밀번호|영구|읽기 ?전용"
A_FORMAT_OR_MACHINE = r"7z|rar|tar|t?gz|alz|egg|.*(?:서버|server|클라우드|cloud|usb|드라이브|drive)"
NEVER_FILLER = (
    r"\b(?:permission|owne[dr]|access|symlink|symbolic|link|inode|executable|readable|writable"
    r"|unused|unnecessary|useless|important|old|large|big|small|huge|few|half|random|tomorrow"
    r"|tonight|later|daily|weekly"
    r"|print(?= □)|regex|apparently|someone|translate|either|the one(?!s)"
    r"|tar|gzip|encrypted|password|depth|shred)s?\b|\d+"
    r"|권한|소유|필요 ?없는|쓸데|안 ?쓰는|중요한|오래된|옛날|(?<![가-힣])(?:큰|작은|몇)(?![가-힣])"
    r"|번역|보류|안 남게|몰래|암호|비밀번호|절반|아무거나|내일|나중|이따|매[일주달]"
)
