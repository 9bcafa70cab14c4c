"""A regular expression in plain words, for people who do not read them."""

import re

from sayso.contract.language import Text, tr

_PART = re.compile(
    r"(?P<atom>\\[dws]|\\\W|\[[^\]\[^][^\]\[]*\]|\((?:\?:)?[\w|-]+\)|[^\\\[\](){}|*+?])"
    r"(?P<times>[*+?]|\{\d+(?:,\d*)?\})?"
)
_DIGIT, _LETTER = Text("digits", "숫자"), Text("letters", "영문")
_CLASSES = {
    r"\d": _DIGIT,
    "0-9": _DIGIT,
    "A-Za-z": _LETTER,
    "a-zA-Z": _LETTER,
    "A-Z": Text("capitals", "영문 대문자"),
    "a-z": Text("small letters", "영문 소문자"),
    "가-힣": Text("Hangul", "한글"),
    r"\w": Text("letters or digits", "글자나 숫자"),
    r"\s": Text("spaces", "공백"),
}
_MEMBER = re.compile("|".join([*map(re.escape, _CLASSES), r"\w-\w|\\?."]))


def in_words(regex: str) -> str | None:
    r"""`EX-(digits: 4)` for `EX-\d{4}`. None for a pattern that is too involved."""
    regex, at, parts = regex.removeprefix("^").removesuffix("$"), 0, []
    if re.fullmatch(r"\w+(?:\|\w+)+", regex):
        return regex.replace("|", tr(" or ", " 또는 "))
    while at < len(regex):
        if not (found := _PART.match(regex, at)):
            return None
        parts.append(_part(found["atom"], found["times"] or ""))
        at = found.end()
    return "".join(parts)


def _part(atom: str, times: str) -> str:
    if atom == ".":
        what = tr("any characters", "아무 글자")
    elif atom[0] == "(":
        what = atom[1:-1].removeprefix("?:").replace("|", tr(" or ", " 또는 "))
    elif atom[0] == "[" or atom in _CLASSES:
        members = _MEMBER.findall(atom[1:-1] if atom[0] == "[" else atom)
        what = ", ".join(str(_CLASSES.get(member, member.removeprefix("\\"))) for member in members)
        what += tr("", " 중") if len(members) > 1 else ""
        times = times or "{1}"
    elif times:
        what = atom[-1]
    else:
        return atom[-1]
    return f"({what}{_how_many(times)})"


def _how_many(times: str) -> str:
    if times in ("", "?", "*"):
        return times and tr(", optional", ", 없어도 됨")
    least, comma, most = times.replace("+", "1,").strip("{}").partition(",")
    if comma and not most:
        return tr(f": {least} or more", f" {least}자리 이상")
    span = f"{least}~{most}" if most else least
    return tr(f": {span}", f" {span}자리")
