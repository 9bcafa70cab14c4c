"""A list item's number in the styles that office programs offer, by Word's names for them."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, ascii_uppercase

_LARGEST = 32_767  # Word counts no further
_ROMAN = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
    (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip
_NATIVE_ONES = ("", "하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉")
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_CARDINALS = (
    "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen "
    "Sixteen Seventeen Eighteen Nineteen Twenty"
)
_ORDINALS = (
    "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth Thirteenth "
    "Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth Twentieth"
)


def numeral(number: int, style: str) -> str:
    """`numeral(2, "ganada")` is `나`. An unknown style, or a number past its end, gives digits."""
    return _STYLES.get(style, str)(number) if 0 < number <= _LARGEST else str(number)


def _roman(number: int) -> str:
    text = ""
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        text += letters * count
    return text


def _repeating(letters: str, number: int) -> str:
    rounds, position = divmod(number - 1, len(letters))
    return letters[position] * (rounds + 1)


def _cycling(letters: str, number: int) -> str:
    return letters[(number - 1) % len(letters)]


def _listed(signs: str | list[str], number: int) -> str:
    return signs[number - 1] if number <= len(signs) else str(number)


def _digits(digits: str, number: int) -> str:
    return "".join(digits[int(digit)] for digit in str(number))


def _counting(digits: str, units: str, number: int) -> str:
    places = zip(map(int, reversed(str(number))), ("", *units), strict=False)
    words = [("" if n == 1 and unit else digits[n]) + unit for n, unit in places if n]
    return "".join(reversed(words))


def _native_korean(number: int) -> str:
    return _NATIVE_TENS[number // 10] + _NATIVE_ONES[number % 10] if number < 100 else str(number)


def _ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


_HANGUL, _HANJA = "영일이삼사오육칠팔구", "〇一二三四五六七八九"
_STYLES: dict[str, Callable[[int], str]] = {
    "upperRoman": _roman,
    "lowerRoman": lambda number: _roman(number).lower(),
    "upperLetter": partial(_repeating, ascii_uppercase),
    "lowerLetter": partial(_repeating, ascii_lowercase),
    "decimalZero": "{:02}".format,
    "numberInDash": "- {} -".format,
    "ordinal": _ordinal,
    "cardinalText": partial(_listed, _CARDINALS.split()),
    "ordinalText": partial(_listed, _ORDINALS.split()),
    "α": partial(_repeating, "αβγδεζηθικλμνξοπρστυφχψω"),
    "Α": partial(_repeating, "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
    "chicago": partial(_repeating, "*†‡§"),
    "ganada": partial(_cycling, "가나다라마바사아자차카타파하"),
    "chosung": partial(_cycling, "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    "koreanDigital": partial(_digits, _HANGUL),
    "koreanDigital2": partial(_digits, "零" + _HANJA[1:]),
    "koreanCounting": partial(_counting, _HANGUL, "십백천만"),
    "koreanLegal": _native_korean,
    "decimalEnclosedParen": partial(_listed, _span("⑴", "⒇")),
    "decimalEnclosedFullstop": partial(_listed, _span("⒈", "⒛")),
    "ideographEnclosedCircle": partial(_listed, _span("㊀", "㊉")),
    # 한글 has the next five, and Word does not.
    "upperLetterEnclosedCircle": partial(_cycling, _span("Ⓐ", "Ⓩ")),
    "lowerLetterEnclosedCircle": partial(_cycling, _span("ⓐ", "ⓩ")),
    "ganadaEnclosedCircle": partial(_cycling, _span("㉮", "㉻")),
    "chosungEnclosedCircle": partial(_cycling, _span("㉠", "㉭")),
    "koreanTraditional": partial(_listed, "갑을병정무기경신임계"),
    "ideographTraditional": partial(_listed, "甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": partial(_listed, "子丑寅卯辰巳午未申酉戌亥"),
    **dict.fromkeys(
        ("decimalEnclosedCircle", "decimalEnclosedCircleChinese"), partial(_listed, _span("①", "⑳"))
    ),
    **dict.fromkeys(("decimalFullWidth", "decimalFullWidth2"), partial(_digits, _span("０", "９"))),
    **dict.fromkeys(("ideographDigital", "japaneseDigitalTenThousand"), partial(_digits, _HANJA)),
    **dict.fromkeys(
        ("japaneseCounting", "chineseCounting", "chineseCountingThousand", "taiwaneseCounting"),
        partial(_counting, _HANJA, "十百千万"),
    ),
    **dict.fromkeys(
        ("aiueo", "aiueoFullWidth"),
        partial(
            _cycling,
            "アイウエオカキクケコサシスセソタチツテトナニヌネノ"
            "ハヒフヘホマミムメモヤユヨラリルレロワヲン",
        ),
    ),
    **dict.fromkeys(
        ("iroha", "irohaFullWidth"),
        partial(
            _cycling,
            "イロハニホヘトチリヌルヲワカヨタレソツネナラムウ"
            "ヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
        ),
    ),
}
STYLES = frozenset({"decimal", "decimalHalfWidth", *_STYLES})
