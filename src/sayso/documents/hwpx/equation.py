"""한글's equation script (`{a+b} over 2`) as LaTeX. A word that is no command stays as it is."""

import re

_TOKEN = re.compile(r'"[^"]*"|[A-Za-z]+|\d+(?:\.\d+)?|<->|->|<-|<=|>=|!=|==|\+-|-\+|<<|>>|\S')
_MAX_DEPTH = 100

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega vartheta varpi varsigma varphi varepsilon"
)
_GREEK_CAPITALS = "gamma delta theta lambda xi pi sigma upsilon phi psi omega"
_SAME_IN_LATEX = (
    "sum prod coprod int oint lim log ln lg exp sin cos tan cot sec csc sinh cosh tanh coth arcsin "
    "arccos arctan max min det gcd times div cdot cdots ldots vdots ddots circ bullet ast star pm "
    "mp leq geq le ge neq ne sim simeq approx cong equiv propto in notin subset supset subseteq "
    "supseteq cap cup vee wedge oplus otimes partial nabla forall emptyset therefore because angle "
    "triangle bot prime aleph hbar uparrow downarrow leftarrow rightarrow mapsto infty"
)
_SIGNS = {
    **{name: f"\\{name}" for name in f"{_GREEK} {_SAME_IN_LATEX}".split()},
    **{
        spelling: f"\\{name.title()}"
        for name in _GREEK_CAPITALS.split()
        for spelling in (name.upper(), name.title())
    },
    "inf": r"\infty", "union": r"\bigcup", "inter": r"\bigcap", "smallunion": r"\cup",
    "smallinter": r"\cap", "dint": r"\iint", "tint": r"\iiint", "divide": r"\div",
    "plusminus": r"\pm", "minusplus": r"\mp", "exist": r"\exists", "deg": r"^\circ",
    "larrow": r"\leftarrow", "rarrow": r"\rightarrow", "lrarrow": r"\leftrightarrow",
    "LARROW": r"\Leftarrow", "RARROW": r"\Rightarrow", "LRARROW": r"\Leftrightarrow",
    "->": r"\to", "<-": r"\leftarrow", "<->": r"\leftrightarrow", "<=": r"\leq", ">=": r"\geq",
    "!=": r"\neq", "==": r"\equiv", "+-": r"\pm", "-+": r"\mp", "<<": r"\ll", ">>": r"\gg",
    "~": r"\;", "`": r"\,", "#": r"\\", "%": r"\%", "$": r"\$", "\\": r"\backslash",
    "{": r"\{", "}": r"\}", "rm": "", "it": "",
}  # fmt: skip
_ACCENTS = {
    **{name: name for name in ("acute", "grave", "dot", "ddot", "check", "vec", "sqrt")},
    "hat": "widehat", "tilde": "widetilde", "bar": "overline", "under": "underline",
    "dyad": "overleftrightarrow", "arch": "overgroup", "bold": "mathbf", "box": "boxed",
}  # fmt: skip
_ENVIRONMENTS = {
    **{name: name for name in ("matrix", "pmatrix", "bmatrix", "cases")},
    **dict.fromkeys(("pile", "lpile", "rpile"), "matrix"),
    "dmatrix": "vmatrix",
    "eqalign": "aligned",
}
_BETWEEN = {"over": r"\frac{%s}{%s}", "atop": r"{%s \atop %s}", "choose": r"\binom{%s}{%s}"}
_SCRIPTS = {"_": "_", "sub": "_", "from": "_", "^": "^", "sup": "^", "to": "^"}


def latex(script: str) -> str:
    parser = _Parser(script)
    text = parser.sequence()
    while parser.tokens:  # after a brace that closes nothing
        text += " " + parser.sequence()
    return text


class _Parser:
    def __init__(self, script: str) -> None:
        self.tokens: list[str] = _TOKEN.findall(script)[::-1]
        self._depth = 0

    def sequence(self, end: str = "}") -> str:
        """Terms up to `end`, which is taken too."""
        terms: list[str] = []
        while self.tokens and not self._take(end):
            if (word := self._peek()) in _BETWEEN:
                self.tokens.pop()
                above = terms.pop() if terms else ""
                terms.append(_BETWEEN[word] % (_bare(above), _bare(self._term())))
            else:
                terms.append(self._term())
        return " ".join(filter(None, terms))

    def _peek(self) -> str:
        return self.tokens[-1].lower() if self.tokens else ""

    def _take(self, word: str) -> bool:
        return self._peek() == word and bool(self.tokens.pop())

    def _term(self) -> str:
        text = "" if self._peek() in _SCRIPTS else self._atom()
        while (word := self._peek()) in _SCRIPTS:
            self.tokens.pop()
            sign = "-" if self._take("-") else ""
            text += f"{_SCRIPTS[word]}{{{sign}{_bare(self._atom())}}}"
        return text

    def _atom(self) -> str:
        if not self.tokens:
            return ""
        if self._depth >= _MAX_DEPTH:
            return self._sign()
        self._depth += 1
        text = self._construct(self._peek())
        self._depth -= 1
        return text

    def _construct(self, word: str) -> str:
        if self._take("{"):
            return f"{{{self.sequence()}}}"
        if self._take("left"):
            opening, inside, closing = self._sign(), self.sequence("right"), self._sign()
            return rf"\left{opening or '.'} {inside} \right{closing or '.'}"
        if self._take("root"):
            first = _bare(self._atom())
            if self._take("of"):
                return rf"\sqrt[{first}]{{{_bare(self._atom())}}}"
            return rf"\sqrt{{{first}}}"
        if word in _ACCENTS and self._take(word):
            return f"\\{_ACCENTS[word]}{{{_bare(self._atom())}}}"
        if word in _ENVIRONMENTS and self._take(word):
            name = _ENVIRONMENTS[word]
            return rf"\begin{{{name}}} {_bare(self._atom())} \end{{{name}}}"
        return self._sign()

    def _sign(self) -> str:
        token = self.tokens.pop() if self.tokens else ""
        if token.startswith('"'):
            return r"\text{" + re.sub(r"([{}%$#&_])", r"\\\1", token.strip('"')) + "}"
        return _SIGNS.get(token, _SIGNS.get(token.lower(), token))


def _bare(text: str) -> str:
    """A group without its braces, where they enclose all of it."""
    if not text.startswith("{"):
        return text
    depth = 0
    for brace in re.finditer(r"(?<!\\)[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return text[1:-1] if brace.end() == len(text) else text
    return text
