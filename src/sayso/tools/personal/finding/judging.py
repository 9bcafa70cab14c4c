"""Whether a candidate is personal data. The less its shape says, the more its labels must."""

import ipaddress
import re
from collections.abc import Callable
from datetime import date

from sayso.tools.personal.finding import check_digits
from sayso.tools.personal.finding.labels import Labels
from sayso.tools.personal.finding.shapes import Candidate, Shape
from sayso.tools.personal.kinds import Kind

_NO_CHECK_DIGIT_FROM = date(2020, 10, 1)
_OLDEST_YEARS = 100
_MOST_DIGITS = 17  # of a US bank account
_SEOUL_COMPANY = "110111"  # also a date of birth
_FILE_ENDING = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|pdf|docx?|xlsx?|pptx?|hwpx?|txt|js|css)$")
_USUAL_DOMAIN = re.compile(r"\b(?:com|net|org|kr|edu|gov|io)$")
_CARD_START = re.compile(r"[3-69]|2[2-7]")
_MOBILE = re.compile(r"(?:(?:00)?820?|0)(?:10\d{8}|1[016789]\d{7,8})")
# How the large banks write theirs. Other groupings need a word about an account.
_BANK_FORMS = re.compile(
    r"\d{6}-\d\d-\d{6}|1[0-4]0-\d{3}-\d{6}|100[25]-\d{3}-\d{6}|(?:3333|7979)-\d\d-\d{7}"
    r"|\d{3}-\d{6}-\d{5}|3[015]\d-\d{4}-\d{4}-\d\d|\d{3}-\d{6}-\d\d-\d{3}|\d{3}-\d\d-\d{4}-\d{3}"
)
_NO_ACCOUNT = re.compile(r"\d{3}-\d\d-\d{5}$|(?:19|20)\d\d[-. ]?(?:0[1-9]|1[0-2])[-. ]?[0-3]\d")
_SSN = re.compile(r"(?!000|666)\d{3}-(?!00)\d\d-(?!0000)\d{4}")
_NATIONAL_INSURANCE = re.compile(r"[A-Z]{2}(?: ?\d\d){3} ?[A-D]")
_KOREAN_LICENCE = re.compile(r"(?:1[1-9]|2[0-68])-\d\d-\d{6}-\d\d")
_DATE_OR_AMOUNT = re.compile(
    r"(?:19|20)\d\d([-./ ]?)(?:0[1-9]|1[0-2])\1[0-3]\d(?!\d)|\d\d?([-./])\d\d?\2(?:19|20)\d\d\b"
    r"|(?:19|20)\d\d([-./])\d\d?\3\d\d?\b|[1-9]\d{0,2}(?:[. ]\d{3})*[. ]000$|\d+\.\d\d?$"
)
_IN_A_CODE = re.compile(r"[A-Za-z]$|(?<![A-Za-z])[A-Z]{1,6}-$|[#₩$]$")
_A_PRODUCT = re.compile(r"[A-Za-z] $")


def kind_of(one: Candidate, text: str, labels: Labels) -> Kind | None:
    """`text` holds the candidate."""
    before = text[max(one.start - 8, 0) : one.start]
    if one.shape == "email":
        return _email(one, text)
    after = text[one.end : one.end + 1]
    is_a_serial = before.rstrip().endswith("제") and after == "호"
    is_in_a_code = _IN_A_CODE.search(before) or re.match("[A-Za-z]", after) or is_a_serial
    if is_in_a_code and labels.named <= {"code"} and one.shape != "foreign":
        labels |= Labels(frozenset({"code" if one.shape == "phone" else "other"}))
    if one.shape == "ip" and _A_PRODUCT.search(before):
        labels |= Labels(frozenset({"code"}))
    kind = _JUDGES[one.shape](one, labels)
    return kind if kind in labels.named or "other" not in labels.named else None


def _is_sample(digits: str) -> bool:
    """Such as the 010-0000-0000 of an empty form."""
    return set(digits[-7:]) == {"0"}


def _email(one: Candidate, text: str) -> Kind | None:
    address = one.text.lower()
    is_a_login = address.startswith("git@") or re.match(":[~/]", text[one.end : one.end + 2])
    is_spaced = " @" in address or "@ " in address
    if is_a_login or _FILE_ENDING.search(address):
        return None
    return "email" if not is_spaced or _USUAL_DOMAIN.search(address) else None


def _birthday(digits: str) -> date | None:
    century = {"1": 1900, "2": 1900, "5": 1900, "6": 1900, "9": 1800, "0": 1800}.get(digits[6])
    try:
        born = date((century or 2000) + int(digits[:2]), int(digits[2:4]), int(digits[4:6]))
    except ValueError:
        return None
    return born if born.year >= 1900 and born <= date.today() else None


def _resident(one: Candidate, labels: Labels) -> Kind | None:
    digits = one.digits
    born, is_named = _birthday(digits), "rrn" in labels.named
    if _is_sample(digits) or digits == "1234561234567":
        return None
    if is_named and "other" not in labels.named:
        return "rrn"  # a mistyped one still tells whose it is
    if not born or labels.named & {"account", "card"}:
        return None
    fits = check_digits.fits_resident(digits)
    if digits.startswith(_SEOUL_COMPANY) and check_digits.fits_company(digits):
        return None
    if is_named or "-" in one.text:
        return "rrn" if fits or is_named or "code" not in labels.named else None
    if "code" in labels.named:
        return None
    is_likely = (fits or born >= _NO_CHECK_DIGIT_FROM or not one.text.isdecimal()) and (
        born.year > date.today().year - _OLDEST_YEARS
    )
    return "rrn" if is_likely or "rrn" in labels.near else None


def _card(one: Candidate, labels: Labels) -> Kind | None:
    digits = one.digits
    if _is_sample(digits) or ("account" in labels.named - {"card"} and "card" not in labels.near):
        return None
    fits = check_digits.fits_card(digits) and _CARD_START.match(digits)
    if "card" in labels.named:
        # Excel keeps 15 digits of a number, and some Korean cards have no check digit.
        return "card" if fits or len(digits) == 16 else None
    is_usual = len(digits) == 16 or (len(digits) == 15 and digits[:2] in ("34", "37"))
    is_usual = is_usual or (len(digits) == 14 and digits[:2] in ("30", "36", "38"))
    is_bare_code = one.text.isdecimal() and "code" in labels.named
    return "card" if fits and (is_usual or "card" in labels.near) and not is_bare_code else None


def _phone(one: Candidate, labels: Labels) -> Kind | None:
    digits, is_bare = one.digits, one.text.isdecimal()
    if _is_sample(digits):
        return None
    if "phone" in labels.named:
        return "phone"
    if _MOBILE.fullmatch(digits) and not is_bare:
        return "phone"
    if labels.named & {"code", "account"}:
        return None
    if is_bare:
        is_mobile = _MOBILE.fullmatch(digits) and (len(digits) > 10 or "phone" in labels.near)
        return "phone" if is_mobile or (digits[0] == "0" and "phone" in labels.near) else None
    is_in_groups = len(re.findall(r"\d+", one.text)) > 2 or one.text[0] in "+("
    return "phone" if is_in_groups or "phone" in labels.near else None


def _foreign(one: Candidate, labels: Labels) -> Kind | None:
    is_said = "phone" in labels.named or ("phone" in labels.near and not labels.named)
    is_plain = one.text[0] in "+(" and len(re.findall(r"\d+", one.text)) > 2
    return "phone" if 10 <= len(one.digits) <= 15 and (is_said or is_plain) else None


def _passport(one: Candidate, labels: Labels) -> Kind | None:
    if _is_sample(one.digits):
        return None
    if "passport" in labels.named:
        return "passport"
    is_korean = re.fullmatch(r"[MSRGD](?:\d{8}|\d{3}[A-Z]\d{4})", one.text)
    is_a_date = re.match(r".20[12]\d(?:0[1-9]|1[0-2])", one.text)
    is_usual = one.text[0] == "M" and not is_a_date
    is_likely = is_korean and not labels.named and (is_usual or "passport" in labels.near)
    return "passport" if is_likely else None


def _ip(one: Candidate, labels: Labels) -> Kind | None:
    try:
        address = ipaddress.ip_address(re.sub(r"\b0+(?=\d+(?:\.|$))", "", one.text))
    except ValueError:
        return None
    if address.is_loopback or address.is_multicast or address.is_reserved:
        return None
    if address.version == 6:
        return "ip"
    first, *_, last = numbers = address.packed
    if not (first and last):  # a network, or no address at all
        return None
    if "ip" in labels.named:
        return "ip"
    if re.search(r"\.0\d", one.text):  # an amount with points between its thousands, or a date
        return None
    # Versions and the numbers of sections are small.
    is_large = first > 31 or sum(number > 31 for number in numbers) > 1
    is_private = first == 10 and "code" not in labels.named
    return "ip" if is_large or is_private or ("ip" in labels.near and max(numbers) > 20) else None


def _number(one: Candidate, labels: Labels) -> Kind | None:
    """Digits of no telling shape, such as what is left when a cell has dropped a leading 0."""
    digits, named = one.digits, labels.named
    count, is_bare = len(digits), one.text.isdecimal()
    if (_is_sample(digits) and "account" not in named) or len(set(digits)) == 1:
        return None
    if "rrn" in named and is_bare:
        is_whole = 10 <= count <= 12 and _birthday(digits.zfill(13))
        if is_whole or (count == 7 and digits[0] in "12345678"):
            return "rrn"
    if "phone" in named:
        is_local = re.fullmatch(r"[2-9]\d{2,3} ?- ?\d{4}", one.text)
        if is_local or re.fullmatch(r"(?:1[016789]|2|[3-6][1-5]|70)\d{7,8}", one.text):
            return "phone"
    if "passport" in named and is_bare and count == 9:
        return "passport"
    if named and (kind := _by_label(one, labels)):
        return kind
    if not named and _SSN.fullmatch(one.text):
        return "ssn"
    if not named and _KOREAN_LICENCE.fullmatch(one.text):
        return "licence"
    if not 10 <= count <= 16:
        return None
    if _NO_ACCOUNT.match(one.text) and not _BANK_FORMS.fullmatch(one.text):
        return "account" if named == {"account"} and (is_bare or count > 10) else None
    is_hinted = "account" in labels.near and not (is_bare and digits.endswith("000"))
    is_likely = not named and (is_hinted or _BANK_FORMS.fullmatch(one.text))
    return "account" if "account" in named or is_likely else None


def _by_label(one: Candidate, labels: Labels) -> Kind | None:
    """Digits in any country's grouping, which are what their label says."""
    digits, is_bare = one.digits, one.text.isdecimal()
    count = len(digits)
    if count > _MOST_DIGITS or _is_sample(digits) or _DATE_OR_AMOUNT.match(one.text):
        return None
    if "rrn" in labels.named and (count == 9 or (count == 8 and is_bare)):
        return "ssn"
    if "licence" in labels.certain:
        return "licence"
    if "account" in labels.certain and not _NO_ACCOUNT.fullmatch(one.text):
        return "account"
    is_no_amount = not is_bare or digits[0] == "0" or (count >= 10 and not digits.endswith("000"))
    is_phone = "phone" in (labels.named if is_no_amount else labels.certain)
    return "phone" if is_phone and count <= 15 else None


def _lettered(one: Candidate, labels: Labels) -> Kind | None:
    if "rrn" in labels.named and _NATIONAL_INSURANCE.fullmatch(one.text):
        return "ssn"
    return "licence" if "licence" in labels.certain else None


_JUDGES: dict[Shape, Callable[[Candidate, Labels], Kind | None]] = {
    "ip": _ip,
    "iban": lambda one, _: "account" if check_digits.fits_iban(one.text) else None,
    "rrn": _resident,
    "card": _card,
    "phone": _phone,
    "foreign": _foreign,
    "passport": _passport,
    "lettered": _lettered,
    "number": _number,
    "groups": _by_label,
}
