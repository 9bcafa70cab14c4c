"""The words that mark a row as a total, a note, a heading or a row of units.

Python and polars both read these patterns.
"""

import re
from collections.abc import Callable, Sequence

from sayso.documents.tables.values import read_number

_OPEN, _CLOSE = r"^[\s\[(<■▶*]*", r"\s*(?:\([^()]{1,12}\))?[\s\])>:]*$"
# No customer or product is called any of these.
OF_A_GROUP = (
    r"(?:(?:sub-? ?)?totals? for\s|sub-? ?totals?[\s:]|소\s*계[\s:]|(?:totals?|합\s*계)\s*:)\s*\S.*"
)
_SURE = (
    r"(?:\S{1,12} )?(?:[합총소누월]\s*계|총\s*합\s*계?)(?: ?금액|액)?|[合小総]\s*計"
    rf"|(?:grand |page |sub-? ?)totals?|{OF_A_GROUP}"
)
_TOTAL = (
    rf"{_SURE}|(?:\S{{1,12}} )?계|총 ?금?액|計|sum"
    r"|totals?(?: (?:amount|sum|sales|costs?|due|price|expenses))?"
)
_MEAN = r"평\s*균|平均|average|avg"
_NOTE = r"^\s*(?:※|\*\s|#\s|```|(?:주|비고|출처|자료|참고|notes?|source)\s*\d?\s*[:)])"
_GROUP_TOTAL = r" (?:total|요약|集計)\s*$"  # as Excel's Subtotal writes it, after the group's name
CARRIED = (
    rf"{_OPEN}(?:(?:(?:balance|bal\.?|amount|(?:sub-?)?total) )?"
    r"(?:(?:brought|carried) (?:forward|fwd|down|over)|[bc]/(?:f|fwd|d))|balance forward"
    r"|(?:opening|beginning|starting|previous|closing|ending) balance"
    r"|(?:기\s*[초말]|이\s*월)\s*잔\s*[액고]|[前次翌][月期頁]繰越"
    r"|(?:[전앞차익뒷]|이전|다음)\s*(?:[일월기년장면쪽]|년도|분기|페이지)(?:에서|으?로)?"
    rf"\s*이\s*월[금액]?){_CLOSE}"
)
# What a statement works out from the lines above it.
RESULT = (
    r"^\W*(?:[Ⅰ-Ⅻ]\W*)?(?:(?:net|gross|operating)(?: \w+)? (?:income|profit|loss|earnings)"
    r"|ebit(?:da)?|(?:profit|income) (?:before|after) tax(?:es)?"
    r"|net (?:total|pay|sales|assets|cash flow)|차인\s*지급액|실\s*(?:지급|수령)액"
    rf"|(?:매출\s*총|영업|경상|(?:당기\s*)?순)\s*(?:이익|손실|손익)){_CLOSE}"
)

MAYBE_ASIDE = rf"(?i:{_OPEN}(?:{_TOTAL}|{_MEAN}){_CLOSE}|{_NOTE}|^.+{_GROUP_TOTAL})"
SUBTOTAL_ENDS = ("계", "otal")
HEADING = r"^\s*(?:[■□▶▷◆◇●○◎▣]|[-=]{2,} ?\w|[Ⅰ-Ⅻ]\.|[\[<【〈][^\]>】〉]+[\]>】〉]\s*$)"

_DASH = re.compile(r"[-–—―]+")
_BRACKETED = re.compile(r"[(\[][^\d()\[\]]{1,16}[23]?[)\]]|[(\[](?:1,?000|'000)\D{0,8}[)\]]")
_UNITS_LABEL = re.compile(r"(?i)\(?(?:units?|단위|単位)\)?(?: ?:.*)?")
_MEASURE = (
    r"[%‰$€£¥₩\\℃㎡㎥㎏㎖㎞㎝㎜ℓ]|°[cf]?|[천백만억]*(?:원|달러)|[千万]?円|[개명건회대매장권톤일평점세]"
    r"|시간|개월|박스|krw|usd|eur|jpy|gbp|cny|ea|pcs?|box|[kmμµ]?g|[kcmμµ]?m[23²³]?|m?l|t|lbs?|oz|ft"
    r"|k?wh?|k?pa|m?s|sec|min|hrs?|h|hours|days|years|ppm|[kmg]b"
)
_UNIT = re.compile(rf"(?i)(?:{_MEASURE})(?: ?/ ?\w{{1,6}})?")
_COUNT = re.compile(rf"(?i)(?:총 ?)?[\d,.]+ ?(?:{_MEASURE}|items|rows)")
# A workbook gives 25:30 in the format `h:mm` as a moment of 1 January 1900.
_DURATION = re.compile(r"(?:-|1900-\d\d-\d\d )?\d+(?::[0-5]\d){1,2}")
_LONGEST_UNIT = 12


def is_dash(text: str) -> bool:
    return bool(_DASH.fullmatch(text))


def is_note(cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    return len(filled) == 1 and bool(re.match(_NOTE, filled[0], re.IGNORECASE))


def is_mean(cells: Sequence[str]) -> bool:
    return any(_says(_MEAN, text) for text in cells)


def is_total(cells: Sequence[str], above: Sequence[str]) -> bool:
    """A label and figures. A customer may be called Total, but then its row has other words."""
    filled = [(at, text) for at, text in enumerate(cells) if text]
    # A subtotal may stand after the name of its group.
    while len(filled) > 2 and filled[0] in enumerate(above) and not _says(_TOTAL, filled[0][1]):
        del filled[0]
        if not any(_says(f"{_SURE}|계", text) for _, text in filled):
            return False
    label, *others = [text for _, text in filled] or [""]
    group, named = re.subn(_GROUP_TOTAL, "", label, flags=re.IGNORECASE)
    if not (_says(f"{_TOTAL}|{_MEAN}", label) or (named and group in above)):
        return False
    if _says(_SURE, label) and any(map(is_figure, others)):
        while not is_figure(others[-1]):  # a remark
            del others[-1]
    return all(text == label or is_figure(text) or _UNIT.fullmatch(text) for text in others)


def _says(label: str, text: str) -> bool:
    return bool(re.match(f"{_OPEN}(?:{label}){_CLOSE}", text, re.IGNORECASE))


def is_figure(text: str) -> bool:
    is_formula = text.startswith(("=", "#"))
    figures = text.removesuffix("-")  # a minus, or the dash that closes an amount
    is_number = read_number(figures) or read_number(figures, ",") or _COUNT.fullmatch(text)
    return bool(is_number or is_formula or is_dash(text) or _DURATION.fullmatch(text))


def is_units(cells: Sequence[str], holds_values: Callable[[int], bool]) -> bool:
    """Beside a known unit, any short word over a column of numbers is one too."""
    filled = {at: text for at, text in enumerate(cells) if text and not is_dash(text)}
    known = {
        at
        for at, text in filled.items()
        if _BRACKETED.fullmatch(text)
        or (_UNIT.fullmatch(text) and holds_values(at))
        or (_UNITS_LABEL.fullmatch(text) and at == min(filled))
    }
    others = {at: text for at, text in filled.items() if at not in known}
    return bool(known or not others) and all(
        holds_values(at) and len(text) <= _LONGEST_UNIT and not re.search(r"\d", text)
        for at, text in others.items()
    )
