"""The date or amount that a text is, however it was written."""

import re
from datetime import date
from decimal import Decimal
from typing import Literal

from sayso.documents.facts.model import Value
from sayso.documents.tables.values import DateOrder, date_readings, read_number

# What a label promises. A `code` is a number that is no amount, as is an invoice's.
Kind = Literal["date", "amount", "code", "text", "any"]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"(?<![\d-])(?:'?\d{2,4} ?년 ?\d\d? ?월 ?\d\d? ?일"
    r"|'?\d{1,4} ?(?P<mark>[-./]) ?\d\d? ?(?P=mark) ?\d{1,4}|(?:19|20)\d{6}"
    rf"|\d\d?(?:st|nd|rd|th)?(?: of)?[- ]{_MONTH},?[- ]\d{{2,4}}"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}})(?![\d-])",
    re.IGNORECASE,
)
# A weekday, a time of day and "until" leave a date the same date.
_BESIDE_A_DATE = re.compile(
    r"\([^()]*\)|[월화수목금토일]요일|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|오[전후]|까지|부터|자|서기"
    r"|t?\d\d?:\d\d(?::\d\d)?|\d\d? ?[시분초]|[ap]\.?m|\b(?:at|on|by|kst|utc|gmt|z)\b|[\s.,~-]",
    re.IGNORECASE,
)
_MONEY = r"[₩\\$€£¥]|(?:US|[ACS]|AU|CA|NZ|HK)\$|KRW|USD|EUR|JPY|GBP|CAD|AUD|CHF|CNY|SGD|NZD|INR"
_FIGURES = re.compile(r"\d(?:[\d,.']|(?<=\d) (?=\d{3}\b))*(?<![,.])")
_BESIDE_AN_AMOUNT = re.compile(
    rf"{_MONEY}|[일一][금金]|[금金]|원정?|[정整圓円]|달러|won|dollars?|only|[\s().,=/−△▲-]"
    r"|(?:vat|부가(?:가치)?세|tax) ?(?:포함|별도|incl\w*|excl\w*)|(?:in|ex)cl\w*\.? (?:vat|tax)",
    re.IGNORECASE,
)
# Not the dash between an amount and its repetition: `삼백만원정 - 3,000,000`.
_MINUS = re.compile(rf"(?:[−△▲]|(?<![원정\d])(?!(?<=[원정\d] )- )-) ?(?:{_MONEY})? ?\d", re.I)
_IN_BRACKETS = re.compile(rf"(?:{_MONEY})? ?\([\d,.]+\) ?(?:{_MONEY}|원)?", re.I)  # a loss
_SCALE = re.compile(r"\d ?원? ?\((?:(?:천|만|백만|억) ?(?:원|달러)?|[KM]|[mb]n)\)", re.I)
# `(항공료 포함)` and `(VAT 10% 별도)`, but not `(단위: 천원)`, or the amount in words.
_REMARK = re.compile(
    r"(?<=\S) ?\((?![^()]*(?:[십백천만억일이삼사오육칠팔구] ?원|thousand|million|credit|\bcr\b))"
    r"(?:[^()\d]|\d+ ?%)*\)",
    re.IGNORECASE,
)
# `(incl. $316.67 VAT)` and `(부가세 10,000원 포함)` give a part of the amount before them.
_PART = re.compile(
    r"(?<=[^\s(]) ?\((?:(?:incl?\b|includ|of which)[^()]*|[^()]*(?:포함|included))\)", re.I
)
_IS_MONEY = re.compile(rf"{_MONEY}|\d,\d{{3}}|\d ?[만억천]? ?원|원정|^일?금 ?\S+원")
_DIGITS = {letter: at for at, letter in enumerate("영일이삼사오육칠팔구")}
_SMALL_UNITS = {"십": 10, "백": 100, "천": 1000}
_LARGE_UNITS = {"만": 10**4, "억": 10**8, "조": 10**12}
_IN_WORDS = re.compile(
    r"(?:(?:\d[\d,.]*|[영일이삼사오육칠팔구])? ?[십백천만억조] ?)+"
    r"(?:\d[\d,]*|[일이삼사오육칠팔구])? ?(?=원)"
)
_BLANK = re.compile(
    r"[\W_]*|n/?a|tb[ad]|[\s20_.○년월일]*[년월일][\s_.]*|[\s₩$\\_]*(?:일?금)?[\s_]*원정?", re.I
)
_SEAL = re.compile(
    r"\s*(?:[(\[] ?(?:인|印|서명|직인|날인|서명 ?(?:또는|/) ?날?인|인 ?/ ?서명"
    r"|sign\w*|seal) ?[)\]]|㊞|귀하|귀중)\s*$",
    re.I,
)


def values_of(text: str, kind: Kind = "any", order: DateOrder | None = None) -> list[Value]:
    """What `text` can mean: nothing if it is blank or not of `kind`, and several if ambiguous.

    `order` settles a date such as 03/04/2025.
    """
    text = bare(text)
    if not text:
        return []
    if kind == "date":
        return [*dates_of(text, order)]
    if kind == "amount":
        return [*amounts_of(text)]
    # Where words are expected, those beside a date are part of the value.
    may_be_a_date = kind == "any" or (kind == "text" and _DATE.fullmatch(text.rstrip(".")))
    is_dated = may_be_a_date and re.search(r"\d{4}|년", text) and not text.isdecimal()
    if is_dated and (days := dates_of(text, order)):
        return [*days]
    if kind == "any":
        is_number = _IS_MONEY.search(text) or re.fullmatch(r"0|-?[1-9]\d{0,14}", text)
        if is_number and (amounts := amounts_of(text)):
            return [*amounts]
    return [text]


def bare(text: str) -> str:
    """On one line, without a seal's mark or a form's ruling. Empty for a blank not filled in."""
    text = _SEAL.sub("", " ".join(text.split())).strip("_ ")
    if re.fullmatch(r"[가-힣](?: [가-힣])+", text):  # a name that is spaced to fill its cell
        text = text.replace(" ", "")
    return "" if _BLANK.fullmatch(text) and not text.isdecimal() else text


def dates_of(text: str, order: DateOrder | None = None) -> list[date]:
    """The days that `text` can mean, if it is one date and no more."""
    found = _DATE.search(text)
    if not found or _BESIDE_A_DATE.sub("", text[: found.start()] + " " + text[found.end() :]):
        return []
    readings = _readings(found[0])
    return [readings[order]] if order in readings else sorted(set(readings.values()))


def _readings(written: str) -> dict[DateOrder, date]:
    written = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b| of\b| (?=[-./])", "", written, flags=re.I)
    return date_readings(written)


def date_order(text: str) -> DateOrder | None:
    """The order of a document's dates: what 25/03/2025 shows, or else that of Korean."""
    readings = (_readings(found[0]) for found in _DATE.finditer(text) if found["mark"])
    shown = {next(iter(orders)) for orders in readings if len(orders) == 1} - {"ymd"}
    if shown:
        return shown.pop() if len(shown) == 1 else None
    return "ymd" if re.search("[가-힣]", text) else None


def amounts_of(text: str) -> list[int | Decimal]:
    """The amount, in figures or in Korean words. Where it is in both, they may disagree.

    There is none with a scale in brackets, which may or may not have been applied to the figure.
    """
    if "%" not in text and (whole := read_number(text)) and not _has_european_marks(text):
        return [_number(whole)]
    if _SCALE.search(text):
        return []
    if re.search(r"\d", without := _PART.sub(" ", text)):
        text = without
    text = re.sub(r"^일?금|(?<=[가-힣]) (?=[가-힣])", "", _REMARK.sub(" ", text))
    amounts = [_from_words(words) for words in _IN_WORDS.findall(text)]
    rest = _IN_WORDS.sub(" ", text)
    figures = [
        read_number(f, "," if _has_european_marks(f, text) else ".") for f in _FIGURES.findall(rest)
    ]
    is_only_amounts = not _BESIDE_AN_AMOUNT.sub("", _FIGURES.sub(" ", rest))
    if not is_only_amounts or len(set(figures)) > 1 or None in figures:
        return []
    is_signed = _MINUS.search(text) or _IN_BRACKETS.fullmatch(text)
    amounts += [_number(figure) for figure in figures if figure]
    return list(dict.fromkeys(-amount if is_signed else amount for amount in amounts))


def _has_european_marks(figures: str, around: str = "") -> bool:
    """`1.234,56`, and `1.234` of a currency that has no thousandths."""
    is_money = re.search("€|EUR|₩|원", around or figures)
    return bool(
        re.search(r",\d\d?(?!\d)", figures) or (is_money and re.search(r"\d\.\d{3}\b", figures))
    )


def _number(digits: str | Decimal) -> int | Decimal:
    number = Decimal(digits)
    return int(number) if number == number.to_integral_value() else number


def _from_words(words: str) -> int | Decimal:
    """3410000 from 삼백사십일만, or from 341만."""
    total = group = digit = Decimal(0)
    for token in re.findall(r"\d[\d,]*(?:\.\d+)?|[가-힣]", words):
        if token in _LARGE_UNITS:
            total += ((group + digit) or 1) * _LARGE_UNITS[token]
            group = digit = Decimal(0)
        elif token in _SMALL_UNITS:
            group, digit = group + (digit or 1) * _SMALL_UNITS[token], Decimal(0)
        else:
            digit = Decimal(_DIGITS.get(token, token.replace(",", "")))
    return _number(total + group + digit)
