"""What the words around a value, and the heading of its cell, say that it is."""

import re
from functools import lru_cache
from typing import NamedTuple

_BANKS = (
    "국민|신한|우리|하나|기업|농협|수협|축협|신협|외환|씨티|제일|산업|우체국|새마을|카카오|토스|케이"
    "|부산|대구|경남|광주|전북|kb|nh|ibk|keb|sc"
)
# `other` is a number that is surely no personal data. Longer words come before their parts.
_WORDS = {
    "other": r"(?:사업자|법인)(?: ?등록)?(?: ?번호)?(?!\s?(?:카드|계좌|폰|명))"
    r"|(?:주문|발주|운?송장|등기|승인|거래|문서|접수|관리|예약|계약|증권|상품|제품|품목|부품|자산|일련"
    r"|전표|청구서?|영수증|인증|특허|출원|공고|사건|추적|배송|결제|고유|회원|사원|도면) ?"
    r"(?:번호|코드|no\b|id\b)|운?송장|바코드|품번|사번|학번|모델명?|시리얼|쿠폰|상품권|기프트 ?카드"
    r"|(?:멤버십|포인트|적립) ?(?:카드)?|버전|버젼|빌드|펌웨어|릴리[스즈]|패치|목차|조항"
    r"|서브넷(?: 마스크)?|[입출송]금액|금액|잔액|합계|총액|매출액?|단가|가액|세액|요금|수량|예산"
    r"|(?<![a-z])(?:order|invoice|tracking|serial|s/n|sku|isbn|ean|gtin|imei|barcode|model|part|lot"
    r"|po|ref|reference|ticket|transaction|coupon|voucher|gift card|version|ver|v|build|firmware"
    r"|(?:g/?l|ledger|nominal|expense|revenue)[ _](?:account|acct)|(?:account|acct)[ _]code"
    r"|(?:corporate|corp|company|business)\.?[ _]reg(?:istration)?"
    r"|release|section|oid|netmask|amount|total|price|balance|timestamp)(?![a-z])",
    "rrn": r"주민 ?(?:등록)? ?번호|주민(?![가-힣])|(?:주민|외국인)등록증?"
    r"|(?:외국인|거소|실명) ?(?:등록|신고)? ?번호|뒷 ?자리|(?<![a-z])(?:rrn|ssn|jumin|arc)(?![a-z])"
    r"|(?:resident|alien|foreigner)(?:[ _]reg\w*)?|national[ _]id|사회 ?보장 ?번호"
    r"|(?:social[ _]security|(?:social|national)[ _]insurance)(?![ _](?!n[ou])[a-z])"
    r"|(?<![a-z])(?:itin|nino|sin|ss ?#|ni(?=[ _]n[ou]))(?![a-z])",
    "licence": r"운전 ?면허증?(?: ?번호)?(?:[ :]+[가-힣]{2}(?=[ -]*$))?"  # old ones name a region
    r"|driv(?:er['’]?s?|ing)[ _]licen[cs]e",
    "phone": r"전화|연락처|연락망|휴대 ?폰|핸드폰|휴대|모바일|팩스|직통|자택|폰|[☎☏📞]"
    r"|(?<![a-z])(?:tel|(?:tele|cell)?phone|mobile|cell|fax|h[./]?p|c\.p|contact|call)(?![a-z])",
    "card": r"카드(?!사)|(?<![a-z])(?:card|visa|mastercard|amex)(?![a-z])",
    "account": rf"계좌(?!\s?이체)|통장|입금처|은행|뱅크|금고"
    rf"|(?<![가-힣a-z])(?:{_BANKS})(?![가-힣a-z])"
    r"|(?<![a-z])(?:account|acct|a/c|bank|iban)(?![a-z])",
    "passport": r"여권|passport",
    "ip": r"아이피|(?<![a-z])ip(?:v[46])?(?![a-z])|remote_addr",
}
_WORD = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _WORDS.items()))
_HINTS = {
    name: re.compile(_WORDS[name] + more)
    for name, more in {
        "rrn": "|생년월일",
        "phone": "|연락|문의|통화|문자",
        "card": "",
        "account": "|입금|송금|이체|예금주|환불|wire|remit|deposit",
        "passport": "",
        "ip": r"|접속|서버|로그인|호스트|단말|게이트웨이|차단|//"
        r"|(?<![a-z])(?:host|server|login|client|from|gateway|src|dst|addr|ssh|ping)(?![a-z])",
    }.items()
}
# What may stand between a label and its value, the values before it in a list included.
_GLUE = re.compile(
    r"(?:\([^()]{0,20}\)|등록|번호|주소|정보|number|num|address|addr|no\b|id\b|is\b|[은는이가을를도]"
    r"|[a-z]{0,2}\d[\d. -]{5,24}+(?:[,/]|및|과|와|and|or)|[\W_])*+"
)
# Unlike `Mobile` or a bank's name, these never head an amount.
_UNMISTAKABLE = re.compile(
    r"계좌|acc|a/c|전화|연락처|tel|phone|cellphone|fax|운전|driv|\w+[ _]?(?:번호|number|no\b)"
)
_CODE = re.compile(r"(?:[가-힣]번호|코드|(?<![a-z])(?:id|code|key))[\W_은는]*$")
_BEFORE, _NEAR, _AFTER = 70, 30, 16
_LONGEST_HEADING = 40


class Labels(NamedTuple):
    """`named` are said of this very value; `code` is some other numbering. `near` only hint.

    `certain` are named by a label that can mean nothing else: `Account No`, not `Account opened`.
    """

    named: frozenset[str] = frozenset()
    near: frozenset[str] = frozenset()
    certain: frozenset[str] = frozenset()

    def __or__(self, other: "Labels") -> "Labels":
        return Labels(
            self.named | other.named, self.near | other.near, self.certain | other.certain
        )


NONE = Labels()


def around(text: str, start: int, end: int) -> Labels:
    before = text[max(start - _BEFORE, 0) : start].lower()
    last = _last_word(before)
    named = [last.lastgroup or ""] if last and _GLUE.fullmatch(before, last.end()) else []
    named = named or (["code"] if _CODE.search(before) else [])
    near = _hints(f"{before[-_NEAR:]} {text[end : end + _AFTER].lower()}")
    return Labels(frozenset(named), near, _certain([last] if last else []))


def of_heading(text: str) -> Labels:
    """Of a column's heading, or the cell or line before a value. Its last telling word counts."""
    return _of_heading(text) if 0 < len(text) <= _LONGEST_HEADING and not text.isdecimal() else NONE


@lru_cache(maxsize=4096)
def _of_heading(text: str) -> Labels:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    text = re.sub(r"(?<=[가-힣])\s+(?=[가-힣])", "", text)  # as in 연 락 처
    if re.search(r"\d{4}|@", text):  # a value, which names nothing
        return NONE
    # `주민(사업자)번호` and `전화/계좌` head both.
    words = [*filter(None, map(_last_word, re.split(r"(?<!\b[a-z])/|[(),·]|또는", text)))]
    named = {word.lastgroup or "" for word in words} or ({"code"} if _CODE.search(text) else set())
    return Labels(frozenset(named), _hints(text), _certain(words))


def _certain(words: list[re.Match[str]]) -> frozenset[str]:
    return frozenset(
        word.lastgroup or ""
        for word in words
        if _UNMISTAKABLE.match(word.string, word.start())
        and _GLUE.fullmatch(word.string, word.end())
    )


def _last_word(text: str) -> re.Match[str] | None:
    return next(reversed([*_WORD.finditer(text)]), None)


def _hints(text: str) -> frozenset[str]:
    return frozenset(name for name, pattern in _HINTS.items() if pattern.search(text))
