"""The kinds of personal data that a request names."""

import re

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Doubt, Draft, Finder
from sayso.tools.personal.kinds import KINDS, Kind

_WORDS: dict[Kind | None, str] = {
    None: r"개인 ?(?:식별 ?)?정보|민감 ?한? ?(?:정보|내용|거|것)|신상 ?(?:정보)?|인적 ?사항|\bpii\b"
    r"|(?:personal(?:ly identifiable)?|private|sensitive|identifying|confidential)"
    r"(?: (?:data|info\w*|details?|stuff))?",
    "licence": r"(?:운전 ?)?면허증?|driv(?:er'?s?|ing) licen[cs]es?",
    # These words are left for `rrn`, which they mean as well.
    "ssn": r"사회 ?보장|national insurance|(?=\b(?:ssn|id)s?\b|social security)",
    "rrn": r"(?:주민|외국인) ?(?:등록)? ?번호|주민등록|주민|민번|주번|\b(?:rrn|ssn)s?\b"
    r"|resident(?:s|ial)?(?: registration| reg| id)?|(?:alien|foreigner) registration"
    r"|(?:national +|personal +)?\bids?\b|social security",
    "email": r"(?:이|전자 ?)?메일|\b(?:e-?)?mails?\b",
    "phone": r"(?:휴대 ?|집 ?)?전화|(?:휴대 ?|핸드)?폰|연락처|전번"
    r"|(?:tele|cell ?|mobile )?phones?|mobiles?|\bcell\b|contact(?= n)",
    "card": r"(?:신용|체크|법인)? ?카드|(?:credit |debit )?cards?",
    "account": r"(?:은행 ?)?(?:계좌|통장)|(?:bank )?accounts?|\bbank\b|\bibans?\b",
    "passport": r"여권|passports?",
    "ip": r"아이피|(?<![a-z])ips?(?![a-z])",
}
_ITS_NAMES = re.compile(r"개인 ?정보|주민(?:등록)?번호|personal (?:data|info)")
_SPARED = (
    r"□(?:\S*(?:랑|와|과|하고|,) \S+?)?(?:[은는만]|만은)? ?"
    r"(?:그대로|빼고|제외|말고|놔|남[기겨]|[두둬냅]|\S+지 [말마])"
    r"|\b(?:but not|except|leave|leaving|keep|keeping|not)(?: the| their)? □"
)
_ALREADY = re.compile(r"already (?:masked|redacted)|(?:이미|벌써) (?:가린|마스킹[한된])")
_CONTACT = re.compile(r"contact (?:details?|info\w*)")
# `address` alone is a home's, which is not looked for.
_AN_ADDRESS = re.compile(r"(?:(?<=mail)|(?<=메일)|(?<=ip)|(?<=아이피)) ?(?:address(?:es)?|주소)")
_GLUE = re.compile(
    r"번호|정보|뒷? ?자리|뒤|같은 ?[거것]?|전부|모든|들|등|하고|이?[랑나]|[과와및을를은는이가도만]"
    r"|\b(?:numbers?|nos?|details?|info|and|or|the|any|all|of|their|people'?s)\b|[\W_]"
)


def with_kinds(draft: Draft) -> None:
    """Sets `only`. Anything else that is to be found or masked, such as names, is a doubt."""
    kinds: set[Kind | None] = set()
    spared: set[Kind | None] = set()
    for phrase in draft.request.all("fact"):
        rest = _CONTACT.sub("phone email", _AN_ADDRESS.sub("", phrase.plain.lower()))
        for kind, words in _WORDS.items():
            rest, count = re.subn(words, " ", rest)
            is_spared = re.search(_SPARED, f"{phrase.before}□{phrase.after}")
            (spared if is_spared else kinds).update([kind] if count else [])
        if _GLUE.sub("", rest):
            draft.doubts.append(Doubt("unsupported", phrase.text))
    draft.borne_out |= {"빼고", "말고", "제외", "but", "not", "leave", "keep"} if spared else set()
    wanted = {*KINDS} if None in kinds or not kinds else kinds
    if spared or (kinds and None not in kinds):
        draft.values["only"] = [kind for kind in KINDS if kind in wanted - spared]


def as_a_search_for_it(request: Request) -> Request:
    """A search for the word 주민번호 would give a false all-clear. In quotes, it is the word."""
    sought = (p.text.lower().strip() for p in request.all("has", "text") if not p.is_quoted)
    return request.as_verb("personal") if any(map(_ITS_NAMES.fullmatch, sought)) else request


def of_masked_files(request: Request, finder: Finder) -> Request:
    """A file that is said to be masked already is its masked copy, if it has one."""
    if not (said := _ALREADY.search(request.text)):
        return request

    def masked(phrase: Phrase) -> Phrase | None:
        rest = re.sub("|".join(said[0].split()), "", phrase.text, flags=re.IGNORECASE).strip()
        if rest in ("", "the"):
            return None
        name = f"masked {phrase.saying(rest).plain}"
        copies = finder.called(name) if phrase.role == "file" else []
        return phrase.saying(name if any("masked" in path for path in copies) else rest)

    return request.mapped(masked)
