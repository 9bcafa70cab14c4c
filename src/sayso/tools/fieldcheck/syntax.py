"""The text of an `assert`, as a tree. Nothing here or later runs it as code."""

import ast
import re
from typing import Literal, NamedTuple

from sayso.contract.language import tr
from sayso.tools.fieldcheck.mistakes import BadRule

MAX_TOKENS = 400

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<text>"[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’)
      | (?P<quoted>`[^`]+`)
      | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?![\w.]))
      | (?P<word>\w+(?:\.\w+)*)(?P<called>(?=\s*\())?
      | (?P<sign>==|!=|<>|<=|>=|&&|\|\||[-+*/%<>=!(),\[\]×÷])
    )""",
    re.VERBOSE,
)
_SPELLINGS = {"=": "==", "<>": "!=", "&&": "and", "||": "or", "!": "not", "×": "*", "÷": "/"}
_KEYWORDS = ("and", "or", "not", "in")
_FLAGS = ("true", "false")
RESERVED = (*_KEYWORDS, *_FLAGS)


class Leaf(NamedTuple):
    kind: Literal["column", "function", "number", "text"]
    text: str


class Parsed(NamedTuple):
    """Each name in `tree` is a key of `leaves`, so Python's parser never sees a user's words."""

    tree: ast.expr
    leaves: dict[str, Leaf]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(text for kind, text in self.leaves.values() if kind == "column"))


def parse(text: str) -> Parsed:
    words: list[str] = []
    leaves: dict[str, Leaf] = {}
    text, position = text.strip(), 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            raise unreadable(text[position:].strip())
        if len(words) == MAX_TOKENS:
            raise BadRule(
                tr("The expression is too long.", "식이 너무 깁니다."),
                tr("Split it into several rules.", "여러 규칙으로 나누세요."),
            )
        position, word = token.end(), token[0].strip()
        if token["sign"] or word.lower() in _KEYWORDS:
            words.append(_SPELLINGS.get(word, word.lower()))
        else:
            words.append(f"leaf{len(words)}")
            leaves[words[-1]] = _leaf(token, word)
    try:
        return Parsed(ast.parse(" ".join(words), mode="eval").body, leaves)
    except (SyntaxError, MemoryError) as error:  # the latter is how Python refuses deep nesting
        raise unreadable(text) from error


def _leaf(token: re.Match[str], word: str) -> Leaf:
    if token["text"] or token["quoted"]:
        return Leaf("text" if token["text"] else "column", word[1:-1])
    if token["number"]:
        return Leaf("number", word)
    if word.lower() in _FLAGS:
        return Leaf("text", word.lower())
    return Leaf("column", word) if token["called"] is None else Leaf("function", word.lower())


def unreadable(text: str) -> BadRule:
    return BadRule(
        tr(f"Cannot read the expression: {text}", f"식을 읽을 수 없습니다: {text}"),
        tr(
            "Write it like: Amount == Quantity * `Unit price`. "
            "A name with spaces or signs goes in backquotes, and text in quotes.",
            "예: 금액 == 수량 * `단가 (원)`. "
            "공백이나 기호가 든 열 이름은 백틱(`)으로, 글자는 따옴표로 감싸세요.",
        ),
    )
