"""Office equations (OMML) as LaTeX. An unknown construct gives its contents in order."""

from collections.abc import Callable

from sayso.documents.package import Element, name_of

_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "{}%#$_"}
    | {"\\": r"\backslash ", "^": r"\hat{}", "<": r"\lt ", ">": r"\gt ", "\n": " "}
)
_OPERATORS = {
    "∑": "sum", "∏": "prod", "∐": "coprod", "∫": "int", "∬": "iint", "∭": "iiint", "∮": "oint",
    "⋃": "bigcup", "⋂": "bigcap", "⋁": "bigvee", "⋀": "bigwedge",
}  # fmt: skip
_ACCENTS = {
    "\u0300": "grave", "\u0301": "acute", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar",
    "\u0305": "bar", "\u0306": "breve", "\u0307": "dot", "\u0308": "ddot", "\u030c": "check",
    "\u20d7": "vec", "⏞": "overbrace", "⏟": "underbrace",
}  # fmt: skip
_FENCES = {
    "": ".", "{": r"\{", "}": r"\}", "‖": r"\Vert ", "⟨": r"\langle ", "⟩": r"\rangle ",
    "〈": r"\langle ", "〉": r"\rangle ", "⌊": r"\lfloor ", "⌋": r"\rfloor ",
    "⌈": r"\lceil ", "⌉": r"\rceil ",
}  # fmt: skip
_FUNCTIONS = frozenset(
    {"sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "arcsin", "arccos"}
    | {"arctan", "log", "ln", "exp", "lim", "min", "max", "det"}
)


def latex(element: Element | None) -> str:
    if element is None:
        return ""
    name = name_of(element)
    if name == "t":
        text = element.text or ""
        return f"\\{text} " if text in _FUNCTIONS else text.translate(_ESCAPES)
    if name in _TEMPLATES:
        return _TEMPLATES[name].format_map(_Arguments(element))
    if name in _CONSTRUCTS:
        return _CONSTRUCTS[name](element)
    return "" if name.endswith("Pr") else "".join(map(latex, element))


class _Arguments(dict[str, str]):
    """The LaTeX of a construct's parts, in braces, by name."""

    def __init__(self, element: Element) -> None:
        self._element = element

    def __missing__(self, name: str) -> str:
        text = _part(self._element, name)
        return text if name == "e" and _is_atom(text) else f"{{{text}}}"


def _is_atom(text: str) -> bool:
    return len(text) == 1 or text.strip("\\ ") in _FUNCTIONS


def _part(element: Element, name: str) -> str:
    return latex(element.find("{*}" + name))


def _parts(element: Element, name: str = "e") -> list[str]:
    return [latex(part) for part in element.iterchildren("{*}" + name)]


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{name_of(element)}Pr/{{*}}{name}")
    return default if found is None else next(iter(found.values()), default)


def _fraction(element: Element) -> str:
    above, below = _part(element, "num"), _part(element, "den")
    if _setting(element, "type", "bar") == "noBar":
        return rf"{{{above} \atop {below}}}"
    return rf"\frac{{{above}}}{{{below}}}"


def _root(element: Element) -> str:
    degree = _part(element, "deg")
    return rf"\sqrt{f'[{degree}]' if degree else ''}{{{_part(element, 'e')}}}"


def _operator(element: Element) -> str:
    sign = _setting(element, "chr", "∫")
    text = f"\\{_OPERATORS[sign]}" if sign in _OPERATORS else sign.translate(_ESCAPES)
    for mark, name in (("_", "sub"), ("^", "sup")):
        if limit := _part(element, name):
            text += f"{mark}{{{limit}}}"
    return f"{text} {_part(element, 'e')}"


def _fenced(element: Element) -> str:
    left, right = _setting(element, "begChr", "(")[:1], _setting(element, "endChr", ")")[:1]
    inside = _setting(element, "sepChr", "|").translate(_ESCAPES).join(_parts(element))
    return rf"\left{_FENCES.get(left, left)}{inside}\right{_FENCES.get(right, right)}"


def _accented(element: Element, default: str) -> str:
    sign = _setting(element, "chr", default)
    command = _ACCENTS.get(sign) or f"overset{{{sign.translate(_ESCAPES)}}}"
    return f"\\{command}{{{_part(element, 'e')}}}"


def _barred(element: Element) -> str:
    side = "over" if _setting(element, "pos", "bot") == "top" else "under"
    return f"\\{side}line{{{_part(element, 'e')}}}"


def _lines(environment: str, lines: list[str]) -> str:
    return rf"\begin{{{environment}}}" + r" \\ ".join(lines) + rf"\end{{{environment}}}"


_TEMPLATES = {
    "sSup": "{e}^{sup}",
    "sSub": "{e}_{sub}",
    "sSubSup": "{e}_{sub}^{sup}",
    "sPre": "{{}}_{sub}^{sup}{e}",
    "limLow": r"\underset{lim} {e}",
    "limUpp": r"\overset{lim} {e}",
    "borderBox": r"\boxed {e}",
}
_CONSTRUCTS: dict[str, Callable[[Element], str]] = {
    "f": _fraction,
    "rad": _root,
    "nary": _operator,
    "d": _fenced,
    "bar": _barred,
    "acc": lambda element: _accented(element, "\u0302"),
    "groupChr": lambda element: _accented(element, "⏟"),
    "m": lambda element: _lines("matrix", _parts(element, "mr")),
    "mr": lambda element: " & ".join(_parts(element)),
    "eqArr": lambda element: _lines("aligned", _parts(element)),
    "oMathPara": lambda element: r" \\ ".join(_parts(element, "oMath")),
}
