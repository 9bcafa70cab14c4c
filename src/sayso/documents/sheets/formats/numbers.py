"""One section of a format code, as a function from a number without its sign to text."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal

from sayso.documents.sheets.formats.codes import Section, Token

Writer = Callable[[float], str]

_EXCEL = Context(prec=800, rounding=ROUND_HALF_UP)  # room for 1E+308 with every decimal place
_LARGEST = 1e308
_NUMERALS = {  # digits, the units within a group of four, and the groups
    1: ("〇一二三四五六七八九", "十百千", "万億兆京"),
    2: ("零壹貳參四伍六七八九", "拾百阡", "萬億兆京"),
    3: ("０１２３４５６７８９", "十百千", "万億兆京"),
    4: ("영일이삼사오육칠팔구", "십백천", "만억조경"),
}


def exact(value: float) -> Decimal:
    """Excel keeps 15 digits, so for it 1.005 is no less than 1.005."""
    return Decimal(f"{value:.15g}")


def _rounded(value: float, places: int) -> str:
    """Halves go up. For up to 13 digits a nudge does that, five times faster than `Decimal`."""
    if value < 10.0 ** (13 - places):
        return f"{value * (1 + 1e-15):.{places}f}"
    return f"{_EXCEL.quantize(exact(value), Decimal(1).scaleb(-places)):f}"


def general(value: float) -> str:
    """Ten digits, as in a wide column; but no digit before the point, nor a cent, is given up."""
    if value >= 1e21 or 0 < value < 1e-9:
        mantissa, exponent = f"{value:.5E}".split("E")
        return f"{mantissa.rstrip('0').rstrip('.')}E{exponent}"
    return _rounded(value, max(10 - len(str(int(value))), 2)).rstrip("0").rstrip(".")


def number_writer(section: Section) -> Writer:
    tokens = section.tokens
    kinds = [token.kind for token in tokens]
    if "digit" not in kinds:
        return _general_writer(section)
    if "exponent" in kinds:
        return _scientific_writer(tokens, kinds.index("exponent"))
    for at, token in enumerate(tokens[1:-1], 1):
        below = tokens[at + 1]
        fraction = token.kind == "/" and kinds[at - 1] == "digit"
        if fraction and (below.kind == "digit" or below.text.isdigit()):
            return _fraction_writer(tokens, at)
    write = _decimal_writer(tokens)
    if section.numerals:
        digits = str.maketrans("0123456789", _NUMERALS[section.numerals][0])
        return lambda value: write(value).translate(digits)
    return write


def _general_writer(section: Section) -> Writer:
    if [kind for kind, _ in section.tokens] == ["general"] and not section.numerals:
        return general

    def write(value: float) -> str:
        number = _spelled(general(value), section) if section.numerals else general(value)
        return "".join(
            number if kind in ("general", "@") else text for kind, text in section.tokens
        )

    return write


def _spelled(number: str, section: Section) -> str:
    """12345 as `일만이천삼백사십오`."""
    digits, units, groups = _NUMERALS[section.numerals]
    whole, point, part = number.partition(".")
    if "E" in number or len(whole) > 20:
        return number
    words = []
    for at, digit in enumerate(whole):
        group, unit = divmod(len(whole) - 1 - at, 4)
        if digit != "0":
            words += [digits[int(digit)], units[unit - 1] if unit else ""]
        if group and not unit and int(whole[max(at - 3, 0) : at + 1]):
            words.append(groups[group - 1])
    return ("".join(words) or digits[0]) + point + "".join(digits[int(digit)] for digit in part)


def _decimal_writer(tokens: list[Token]) -> Writer:
    kinds = [token.kind for token in tokens]
    point = kinds.index(".") if "." in kinds else len(tokens)
    shift, grouped = 2 * kinds.count("%"), False
    kept = []
    for at, token in enumerate(tokens):
        if token.kind != "," or "digit" not in kinds[:at]:
            kept.append((at, token))
        elif "digit" in kinds[at:point]:
            grouped = True
        else:
            shift -= 3  # a comma after the digits counts in thousands
    write_whole = _whole_writer([token for at, token in kept if at < point], grouped)
    after = [token for at, token in kept if at >= point]
    slots = "".join(token.text for token in after if token.kind == "digit")
    needed = len(slots.rstrip("#?"))
    pattern = "".join("{}" if kind == "digit" else _literal(text) for kind, text in after)

    places, scale, blanks = len(slots), 10.0 ** min(shift, 300), [""] * len(slots)

    def write(value: float) -> str:
        whole, _, part = _rounded(min(value * scale, _LARGEST), places).partition(".")
        if needed < places:
            return write_whole(whole) + pattern.format(
                *part.rstrip("0").ljust(needed, "0"), *blanks
            )
        return write_whole(whole) + pattern.format(*part)

    return write


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _whole_writer(tokens: list[Token], grouped: bool = False) -> Callable[[str], str]:
    """Digits fill the places from the right, and the first place takes all that are left."""
    slots = [at for at, token in enumerate(tokens) if token.kind == "digit"]
    needed = len("".join(tokens[at].text for at in slots).lstrip("#?"))
    first, last = (slots[0], slots[-1]) if slots else (len(tokens), len(tokens))
    before, after = ("".join(t.text for t in side) for side in (tokens[:first], tokens[last + 1 :]))
    unbroken = last - first < len(slots) or not slots

    def write(digits: str) -> str:
        digits = digits.lstrip("0").rjust(needed, "0")
        if grouped and len(digits) > 3:
            digits = f"{int('1' + digits):,}"[1:].lstrip(",")  # the 1 keeps leading zeros
        if unbroken:
            return before + digits + after
        left, pieces = list(digits), []
        for token in reversed(tokens[first + 1 : last + 1]):
            pieces.append(token.text if token.kind != "digit" else left.pop() if left else "")
        return before + "".join(left + pieces[::-1]) + after

    return write


def _scientific_writer(tokens: list[Token], at: int) -> Writer:
    write_mantissa, write_exponent = _decimal_writer(tokens[:at]), _whole_writer(tokens[at + 1 :])
    layout = "".join(token.text for token in tokens[:at] if token.kind in ("digit", "."))
    whole, _, part = layout.partition(".")
    step = len(whole) or 1  # `##0.0E+0` moves in thousands
    letter, plus = tokens[at].text[0], tokens[at].text[1].strip("-")

    def write(value: float) -> str:
        number = exact(value)
        exponent = number.adjusted() // step * step if value else 0
        if float(_rounded(float(number.scaleb(-exponent)), len(part))) >= 10**step:
            exponent += step
        sign = "-" if exponent < 0 else plus
        mantissa = write_mantissa(float(number.scaleb(-exponent)))
        return mantissa + letter + sign + write_exponent(str(abs(exponent)))

    return write


def _fraction_writer(tokens: list[Token], slash: int) -> Writer:
    from fractions import Fraction

    start, end = slash, slash + 1
    while start and tokens[start - 1].kind == "digit":
        start -= 1
    while end < len(tokens) and (tokens[end].kind == "digit" or tokens[end].text.isdigit()):
        end += 1
    below = "".join(token.text for token in tokens[slash + 1 : end])
    fixed = int(below) if below.isdecimal() else 0
    mixed = any(token.kind == "digit" for token in tokens[:start])
    write_whole, after = _decimal_writer(tokens[:start]), "".join(t.text for t in tokens[end:])

    def write(value: float) -> str:
        number = Fraction(exact(value))
        denominator = fixed or number.limit_denominator(10 ** len(below) - 1).denominator
        numerator = int(number * denominator + Fraction(1, 2))
        whole, numerator = divmod(numerator, denominator) if mixed else (0, numerator)
        lead = write_whole(whole)
        if mixed and not numerator:
            return (lead.rstrip() or "0") + after
        return f"{lead}{numerator}/{denominator}{after}"

    return write
