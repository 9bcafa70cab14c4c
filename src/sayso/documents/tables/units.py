"""The currency and the scale that a header, a line above a table or an amount states."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# Names of figures whose sum means nothing.
NOT_ADDED = re.compile(
    r"(?i)단가|[율률]|평균|잔[액고]|누계|비중|%|\b(?:price|rate|ratio|avg|average|balance|margin)\b"
)

_SIGNS = {
    "₩": "KRW 원 원화 won \\",
    "$": "USD US$ 달러 미화 dollar dollars",
    "€": "EUR 유로 euro euros",
    "£": "GBP 파운드 sterling",
    "¥": "JPY 円 엔 엔화 yen",
    "CNY": "RMB 위안 元 yuan",
    "AUD": "A$ AU$",
    "CAD": "C$ CA$",
    "NZD": "NZ$",
    "HKD": "HK$",
    "SGD": "S$",
    "INR": "₹",
    "VND": "₫",
}
_CODES = "CHF SEK NOK DKK PLN CZK HUF RUB TRY BRL MXN ZAR AED SAR ILS TWD THB IDR MYR PHP"
_CURRENCIES = {code: code for code in _CODES.split()} | {
    word.upper(): sign for sign, words in _SIGNS.items() for word in (sign, *words.split())
}
_SCALES = {
    1_000: r"천|千|thousands?|k|['’]?000['’]?s?|1,?000s?",
    10**4: "만|万",
    10**5: "십만",
    10**6: r"백만|百万|millions?|mn|mm|m",
    10**7: "천만",
    10**8: "억|億",
    10**9: r"십억|billions?|bn",
}
_SCALE = "|".join(f"(?P<by{factor}>{words})" for factor, words in _SCALES.items())
_CURRENCY = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_UNIT = re.compile(
    rf"(?i)(?:(?:units?|단위|単位|currency|통화) ?:? ?)?(?:(?:all )?(?:amounts|figures) )?(?:in )?"
    rf"(?P<before>{_CURRENCY})?,? ?(?:in )?(?:{_SCALE})? ?(?:of )?(?P<after>{_CURRENCY})?"
)
_NEED_A_CURRENCY = ("m", "mm", "만")  # alone they are metres, or an age in full years
_BRACKET = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_OPENS_A_UNIT = re.compile(
    r"(?i)(?:단위|単位|통화|\bcurrency|\bunits?) ?:? ?[^\s,()\[\]]+(?: ?(?:원|달러))?"
    r"|\bin (?:thousand|million|billion)s|\b(?:amounts|figures) in [^\s,.()]+"
)
_AT_THE_END = re.compile(r"(?:[\s_]in)?[\s_]([^\s_]+)$")
_IN_AN_AMOUNT = re.compile(rf"(?i)(?<![a-z])(?:{_CURRENCY})(?![a-z])")


class Unit(NamedTuple):
    scale: int = 1
    currency: str = ""
    written: str = ""


def currency_of(word: str) -> str:
    """One spelling for each currency. Empty for any other word."""
    return _CURRENCIES.get(_plain(word).upper(), "")


def currency_in(amount: str) -> str:
    """Of `US$1,200.00 (incl. VAT)` or `금 삼백만원정`."""
    found = _IN_AN_AMOUNT.search(_plain(amount))
    return currency_of(found[0]) if found else ""


def unit_of(text: str) -> Unit | None:
    """Where `text` is a unit and no more: `천원`, `$000`, `in thousands of EUR`."""
    found = _UNIT.fullmatch(text := _plain(text))
    if not found:
        return None
    scale = next((factor for factor in _SCALES if found[f"by{factor}"]), 1)
    currency = currency_of(found["before"] or found["after"] or "")
    if not currency and (scale == 1 or text.lower() in _NEED_A_CURRENCY):
        return None
    return Unit(scale, currency, re.sub(r"^(?:단위|통화|(?i:units?|currency|in))\b[ :]*", "", text))


@lru_cache(4096)
def parted(name: str) -> tuple[str, Unit | None]:
    """A column's name without its unit, and that unit: `금액(천원)`, `Amount USD`."""
    name = _plain(name)
    for found in (*_BRACKET.finditer(name), *_AT_THE_END.finditer(name)):
        unit = unit_of(found[1])
        # Without brackets, `Deals won` and `Plan K` state none.
        is_word = found.re is _AT_THE_END and re.fullmatch(r"[A-Z]?[a-z]*|\d+|[천만억]", found[1])
        if unit and not (is_word and not found[1].lower().endswith(("thousands", "millions"))):
            return (name[: found.start()] + name[found.end() :]).strip(), unit
    return name, None


def unit_above(line: str) -> Unit | None:
    """What a title or a note says of all the amounts: `(단위: 천원)`, `in thousands`."""
    line = _plain(line)
    pieces = [*_BRACKET.findall(line), *_OPENS_A_UNIT.findall(line), line]
    if re.search("단위|単位", line):  # it may list several, as in `(단위: 개, 천원)`
        pieces += re.split(r"[,/()]", line)
    return next(filter(None, map(unit_of, pieces)), None)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())
