"""Plain words that confirm or contradict the model. Each is a regular expression."""

REMOVES = (
    r"지[워우울운웠]|삭[제재]|샥제|없[애앨]|버[려리릴]|날[려리]|치[워우]|휴지통|제거|폐기|파기"
    r"|비[워우]|딜리트|쓰레기통|정리|ㅅㅈ|지아|내삐|업[새세]|클리[어너]|클린|청소|털어|솎"
    r"|\b(?:de?l|d[el]{2,3}[ea]?te?|r[em]{2,3}o?v|rm|trash|eras"
    r"|wip|bin|rid|discard|toss|drop|purg|nuk|kill|clear|clean|dump|junk|throw|unlink|destroy|scrap"
    r"|ditch|chuck|gone|zap|empt|lose|(?:can|gotta|should|must)(?: all)? go|scrub|yeet"
    r"|get shot|(?:out|away) with|take (?:out|away)|prun|eliminat|axe|recycle|dispos|blow)"
)
GRAMMAR = r"[io]n|to|from|the|a|of|and|there|files?|folder|파일|폴더|으?로|에서?|[거것]|.|\w+[줘요]"
# A remark on a file just named ("is enormous,"), and grammar that hangs on a span.
MERE_COMMENT = (
    r"^is (?:so |too )?\w+(?=[,.])|\b(?:his|her|their)$|stupid|damn|bloody"
    r"|^(?:[건거것][은는을를만도]|[찍적]힌|쓰인)\b"
)
LOOKS = (
    r"보[여자고]|찾|알려|목록|리스트|확인|검색|띄워|뽑|뭐|몇|어디|봐|있[나어]|있는지|\?"
    r"|show|list|find|what|which|where|tell|see|look|display|search|check|print|locate|grep|\bls\b"
)
_A_FILE = r"파일|문서|메모|노트|텍스트|\.\w|file|doc|note|memo|text|txt"
ABOUT_FILES = (
    rf"{_A_FILE}|폴더|디렉|여기|용량|크기|[것거]|수정|바뀐|받[은았]|공간|디스크|하드"
    r"|download|chang|modif|edit|sav|folder|dir|here|space|size|disk|storage|/"
)

# Without one of its words anywhere in the request, an intent is not acted on.
NEEDED = {
    "rm": REMOVES,
    "dedupe": REMOVES,
    "write": _A_FILE,
    "help": r"도[움와]|사용|명령|기능|설명|매뉴얼|[쓰하]는 ?[법거지]|할 ?[수줄]|어떻게 써|헬프"
    r"|he+lp|hlep|command|how|what|usage|option|manual|guide|explain|lost",
    "clear": r"화면|터미널|콘솔|창|클리어|screen|terminal|console|window|display|output|clear|cls",
    "date": r"오늘|금일|날짜|며칠|몇 ?[시일월]|요일|시[간각]"
    r"|date|time|day|clock|year|month",
    "uname": r"시스템|컴|운영|버전|기기|사양|커널|윈도|맥|os|pc|system|computer|machine|kernel"
    r"|version|uname|platform|windows|mac|linux|architecture|hardware|device|laptop",
}

# The unmistakable verb of each intent, in a clause's filler.
VERBS = {
    "rm": r"지[워우]|삭제|휴지통으로|\b(?:delet|remov)(?:e|es|ing)\b",
    "cp": r"복사[하해한만]|복사\W*$|^back ?up|\bcop(?:y|ies) (?:□|it|the|to|file)",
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
    r"|do you (?:think|reckon) (?!you)"
    r"|\bcommands? (?:to|for|that)\b|명령어[가를는]? (?:뭐|알려|보여)"
)
FORBIDS = (
    r"지[는도]? ?(?:마(?!지)|말[아라기자것])|면 안 ?[돼되됩](?!\S*\?|[나까])|금지"
    r"|\b(?:do ?n[o']?t|never|shouldn'?t|mustn'?t)\b"
    r"(?! (?:mind|forget|be [io]n|have asked|asked|contain|match|end|start|begin))"
)
TELLS = (
    r"[했겼웠꿨렸었았](?:대|다[고더네]|어|네|음|습니|더라|거든)\S*\W*$"
    r"|^(?:□ )?(?:i|we|he|she|they)(?: already| just|'ve| have)? (?!need|want|meant)\w+ed □"
)
KEEPS_THE_ORIGINAL = (
    r"원본\S* (?:\S+ ){0,2}(?:그대로|있어야|[두둬놔냅]|남[기겨]|건[드들]\S+ 말)\S*"
    r"|(?:but )?\b(?:keep|leav)\w* (?:the |an? |my )?(?:orig\w+|copy|first one)"
    r"|original\w* (?:\w+ ){0,2}(?:stay|remain)"
)
KEEPS_THE_FOLDER = (
    r"폴더(?: 자체)?[는만] (?:그대로 |그냥 )?(?:[두둬놔냅남]\S*|\S+지 [말마]\S*)"
    r"|(?:but )?(?:keep|leave|not) the (?:empty )?folder(?: itself)?(?= *[^\w □]| *$)|folder stays"
)
# These hold a word of negation or of limit, and yet narrow nothing.
IDLE_REMARKS = (
    r"\b(?:no longer|do ?n[o']?t|not|never) (?:need|want|use)\b(?! to| □ (?:to|\w+ed))"
    r"|\bno (?:more|longer)$|\bany ?more\b|확장자[는은]? 냅\S*"
    r"|(?:shouldn'?t|isn'?t) it\b|don'?t you\b"
    r"|\bbut (?=just|only|c(?:an|ould)|please|would)|you don'?t mind"
    r"|cop(?:y|ied),? not mov\w+|mov\w+,? not cop\w+"
    r"|(?<=□ )is (?:too |so )?(?:old|big|huge|large)\b"
    r"|\bthe one (?=called|named)|\bnot (?:out )?here\b|여기 말고|필요 ?없[어으네다]\S*"
    rf"|확장자[는은]? \S+지 [말마]\S*|{KEEPS_THE_FOLDER}"
)
NEGATES = (
    r"안 ?(?:들어|붙|나오|적[힌혀]|끝나)|빼고|제외|말고|아닌|않[은는]|없는|남기|남겨"
    r"|\b(?:not|no|non|except|but|without|unless|other than|exclud\w+|keep|leave)\b"
    r"|(?:n't|(?<=do)nt|(?<=does)nt|(?<=is)nt|(?<=are)nt)\b(?! (?:need|want))"
)
# Not even a request that only looks may pass over these.
COMPARES = (
    r"\b(?:(?:newer|older|larger|bigger|smaller|more recently) than|regex|owners?|permissions?)\b"
    r"|(?<!\S)/\w+|\b[a-z]+\d+\b"
)
NO_SEARCH_DOES = (
    r"\b(?:(?:sym|soft |hard )?links?|broken|(?:using|with|in) (?:the )?format|delimiter|access\w*"
    r"|user(?!'s)|permissions?|jobs|process(?:es)?|regular expression"
    r"|without (?:the |their )?extension|ignoring (?:dir|fold)\w+"
    r"|which have files|inode|suid|sgid|checksum|depth|macro)\b|체크섬"
)
LEAVES_OUT = (
    r"빼|제외|말고|아[닌니]|않|없|남[기겨]|[외밖]에?|안 ?[들붙]|놔|두고"
    r"|\bnot?\b|n't|dont|non|ex[cp]|but|without|other|ignor|skip|omit|apart|keep|leav|lack|prun|sav"
    r"|aside|minus|besides|bar\b|avoid|stay|spar|less\b|hands off|hang on|need|surviv|remain"
    r"|살[리려]|[두둬]야|있어야|그대로|건[드너]|냅|안 ?[돼되]"
)
ONLY_SOME = (
    r"\b(?:one|some|any|half|last|few|most) of\b|^(?:most|some|half|many|a few|several)\b"
    r"|every (?:other|third)|first|second|former|latter|일부|하나만|몇|대부분|거의|절반|웬만|반만"
)
CORRECTS = r"(?<![가-힣])아니(?![가-힣])|아니다|sorry|i mean|\bwait\b|oops|(?:scratch|make) that"
TAKES_BACK = (
    rf"{CORRECTS}|아니|말고|아참|잠깐|잘못|대신|아 |아[녀냐뇨]|ㄴㄴ|정정|죄송|됐고"
    r"|\bno\b|not\b|actually|rather|instead|make that|\ber\b|\bnah\b|pardon|better|correction|\*"
)
DENIES_WHAT_FOLLOWS = r"\b(?:not|instead of|rather than)(?: \w+){0,2} \W?$"
ANOTHER_FILE = (
    r"□ (?:의|중에?서?)? ?(?:복사본|사본|백업본?|이전 버전)"
    r"|(?:copy|backup|duplicate|version) of (?:the )?□|^(?:out )?of □|\bthe copy$"
)
# A prohibition that is no more than this leaves no file out: "don't move it", "덮어쓰지는 말고".
ONLY_A_VERB = (
    r"(?:\W|but|and|please|just|do ?n[o']?t|no need to|never|it|them|anything|the originals?"
    r"|move|copy|delete|remove|rename|zip|overwrite|replace|keep|leave|touch|alone|원본[은는]?"
    r"|그대로|[두둬놔]\S*|\S+지[는도]?|\S+[은는] 하지|[마말]\S*|주세요|줘|대신|근데|단)*+"
)
A_MANNER = (
    r"encrypt|password|secure|permanent|read.?only|sym(?:bolic )?link"
    r"|암호|비밀번호|비번|영구|읽기 ?전용|(?:심볼릭 ?)?링크"
)
# In "the PDFs we never use", an opinion picks the files.
AN_OPINION = r"(?:□|files|ones|thing|stuff|ever) (?:that |which )?(?:i|we)(?:'\w+)? \w+"
NO_PLACE = r"some\w*|one|certain|specific|given|another|other|아무 ?데|어딘가|적당한 ?[데곳]"
A_FORMAT_OR_MACHINE = r"7z|rar|tar|t?gz|alz|egg|.*(?:서버|server|클라우드|cloud|usb|드라이브|drive)"
_A_PROPERTY = (
    r"\b(?:permission|owne[dr]|access|symlink|symbolic|link|shortcut|inode|executable|readable"
    r"|writable|depth|regex|listed)s?\b|권한|소유|바로 ?가기"
)
_A_JUDGEMENT = (
    r"\b(?:unused|unnecessary|useless|important|wrong|old|large|big|small|huge)\b"
    r"|필요 ?없는|쓸데|안 ?쓰는|중요한|틀린|오래된|옛날|(?<![가-힣])(?:큰|작은)(?![가-힣])"
)
_A_SHARE = (
    r"\b(?:few|half|random|either|respectively|one of(?= □)|the (?:first|second|former|latter)"
    r"(?! one)|the one(?! (?:with|that has|without|containing) □))\b|\d+"
    r"|(?<![가-힣])몇(?![가-힣])|일부(?!러)|대부분|절반|아무거나"
)
_ANOTHER_TIME = (
    r"\b(?:tomorrow|tonight|later|daily|weekly|from now on|whenever|each time)\b"
    r"|내일|나중|이따|매[일주달]|앞으로(?! 돌)|때마다"
)
_ANOTHER_JOB = (
    r"\b(?:print(?= □)|translate|look(?= □$)|tar|gzip|encrypted|password|shred)s?\b"
    r"|번역|안 남게|몰래|암호|비밀번호"
)
_A_SECOND_THOUGHT = (
    r"\b(?:nah|(?:oops|wait)(?!.*□)|forget (?:it|that)|never ?mind|want is for|apparently"
    r"|someone)\b|보류|없던 (?:일|걸)"
)
# However often the training sentences leave these unmarked, a change does not pass over them.
NEVER_FILLER = "|".join(
    (_A_PROPERTY, _A_JUDGEMENT, _A_SHARE, _ANOTHER_TIME, _ANOTHER_JOB, _A_SECOND_THOUGHT)
)
