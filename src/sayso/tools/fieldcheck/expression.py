"""An `assert`, from its tree to a polars expression."""

import ast
import operator
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import polars as pl

from sayso.contract.language import tr
from sayso.documents.choices import one_of
from sayso.tools.fieldcheck import functions, terms
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.conversion import NUMBER, PLACES
from sayso.tools.fieldcheck.mistakes import BadRule, needs
from sayso.tools.fieldcheck.syntax import Leaf, parse, unreadable
from sayso.tools.fieldcheck.terms import COMPARISONS, Term, alike, common_kind, computed

_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_MIRRORED = str.maketrans("<>", "><")
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.Div: operator.truediv, ast.Mod: operator.mod,
}  # fmt: skip
_SPECIAL = ("round", "if", "blank", "present", "matches")
_ABOUT_BLANKS = ("blank", "present", "coalesce", "sum")
_PLACES_AFTER_DIVISION = 6  # so that a third, times three, is one


class Assertion(NamedTuple):
    """For `Amount == Quantity * Price`, the `subject` is Amount, and `target` the product."""

    fails: pl.Expr
    columns: list[str]
    subject: str
    sign: str = ""
    target: pl.Expr | None = None


def compile_assertion(text: str, columns: Columns) -> Assertion:
    parsed = parse(text)
    if not parsed.columns:
        raise needs(tr("a column's name", "열 이름"))
    compiler = _Compiler(text, parsed.leaves, columns)
    result = compiler.term(parsed.tree).be("truth")
    usable, complete = [], []
    for name in parsed.columns:
        fit = pl.all_horizontal(value.is_not_null() for value in compiler.uses[name])
        usable.append(fit | columns.text(name).is_null() if name in compiler.may_be_blank else fit)
        complete.append(fit)
    # With every value there, no answer means a division by zero.
    fails = pl.all_horizontal(usable) & (~result).fill_null(pl.all_horizontal(complete))
    subject = compiler.subject(parsed.tree) or (parsed.columns[0],)
    return Assertion(fails, parsed.columns, *subject)


class _Compiler:
    def __init__(self, text: str, leaves: dict[str, Leaf], columns: Columns) -> None:
        self._text, self._leaves, self._columns = text, leaves, columns
        self.uses: dict[str, list[pl.Expr]] = {}
        self.may_be_blank: set[str] = set()

    def subject(self, node: ast.expr) -> tuple[str, str, pl.Expr] | None:
        """Where one side of the comparison is a bare column, the other is what it should be."""
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _SIGNS:
            sign, sides = _SIGNS[type(node.ops[0])], [node.left, node.comparators[0]]
            values = self._sides(sign, *sides)
            for side, other, seen in zip(
                sides, values[::-1], (sign, sign.translate(_MIRRORED)), strict=True
            ):
                if name := self._leaf(side, "column"):
                    return name, seen, other
        return None

    def term(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(id=key) if self._leaves[key].kind != "function":
                return self._value(self._leaves[key])
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return self._arithmetic(type(sign), self.term(left), self.term(right))
            case ast.UnaryOp(ast.Not(), operand):
                return computed("truth", ~self.term(operand).be("truth"))
            case ast.UnaryOp(sign, operand):
                number = self.term(operand).be("number")
                return computed("number", -number if isinstance(sign, ast.USub) else number)
            case ast.BoolOp(sign, values):
                join = pl.all_horizontal if isinstance(sign, ast.And) else pl.any_horizontal
                return computed("truth", join([self.term(value).be("truth") for value in values]))
            case ast.Compare(left, signs, others) if len(signs) < 3:
                pairs = zip(signs, pairwise([left, *others]), strict=True)
                tests = [self._comparison(sign, *pair) for sign, pair in pairs]
                return computed("truth", pl.all_horizontal(tests))
            case ast.Call(function, arguments) if name := self._leaf(function, "function"):
                return self._call(name, arguments)
        raise unreadable(self._text)

    def _leaf(self, node: ast.AST, kind: str) -> str | None:
        leaf = self._leaves[node.id] if isinstance(node, ast.Name) else None
        return leaf.text if leaf and leaf.kind == kind else None

    def _value(self, leaf: Leaf) -> Term:
        if leaf.kind != "column":
            term = terms.literal(leaf.text)
            return term._replace(kind="number") if leaf.kind == "number" else term
        term = terms.column(self._columns, leaf.text)

        def build(kind: str) -> pl.Expr:
            self.uses.setdefault(leaf.text, []).append(value := term.build(kind))
            return value

        return term._replace(build=build)

    def _arithmetic(self, sign: type, left: Term, right: Term) -> Term:
        apply = _ARITHMETIC[sign]
        if sign in (ast.Add, ast.Sub) and "date" in (left.kind, right.kind):
            if sign is ast.Add and right.kind == "date":
                left, right = right, left
            start = left.be("date").cast(pl.Int32)
            if sign is ast.Sub and right.kind in ("date", None):
                return computed("number", (start - right.be("date").cast(pl.Int32)).cast(NUMBER))
            days = right.be("number").clip(-300_000, 300_000).cast(pl.Int32)
            return computed("date", apply(start, days).cast(pl.Date))
        other = right.be("number")
        if sign in (ast.Div, ast.Mod):
            other = other.replace(0, None)
        return computed("number", apply(left.be("number"), other))

    def _comparison(self, sign: ast.cmpop, left: ast.expr, right: ast.expr) -> pl.Expr:
        if type(sign) in _SIGNS:
            compare = COMPARISONS[_SIGNS[type(sign)]]
            result: pl.Expr = compare(*self._sides(_SIGNS[type(sign)], left, right))
            return result
        items = right.elts if isinstance(right, ast.List | ast.Tuple) else [right]
        if not items:
            raise unreadable(self._text)
        value, *allowed = alike([self.term(node) for node in (left, *items)], ordered=False)
        found = value.is_in(pl.concat_list(allowed))
        return found if isinstance(sign, ast.In) else ~found

    def _sides(self, sign: str, *nodes: ast.expr) -> list[pl.Expr]:
        sides = [self.term(node) for node in nodes]
        ordered = terms.is_ordering(sign)
        kind, values = common_kind(sides, ordered=ordered), alike(sides, ordered=ordered)
        divides = any(isinstance(inner, ast.Div) for node in nodes for inner in ast.walk(node))
        if kind == "number" and divides:
            return [functions.rounded(value, _PLACES_AFTER_DIVISION) for value in values]
        if kind == "string" and any(self._leaf(node, "text") == "" for node in nodes):
            self._allow_blanks(nodes)
            return [value.fill_null("") for value in values]
        return values

    def _allow_blanks(self, nodes: Sequence[ast.expr]) -> None:
        named = (self._leaf(inner, "column") for node in nodes for inner in ast.walk(node))
        self.may_be_blank.update(filter(None, named))

    def _call(self, name: str, nodes: list[ast.expr]) -> Term:
        if name in _ABOUT_BLANKS:
            self._allow_blanks(nodes)
        values = [self.term(node) for node in nodes]
        if (plain := functions.PLAIN.get(name)) and len(plain.takes) == len(values):
            return computed(plain.gives, plain.build(*map(Term.be, values, plain.takes)), name)
        if name in functions.OF_MANY and values:
            kind = "number" if name == "sum" else common_kind(values, ordered=True)
            return computed(kind, functions.OF_MANY[name]([v.be(kind) for v in values]), name)
        return self._special(name, nodes, values)

    def _special(self, name: str, nodes: list[ast.expr], values: list[Term]) -> Term:
        match name, values:
            case "round", [number, *_] if (places := self._places(nodes[1:])) is not None:
                return computed("number", functions.rounded(number.be("number"), places))
            case "if", [test, *answers] if len(answers) == 2:
                tests = all(answer.kind == "truth" for answer in answers)
                kind = "truth" if tests else common_kind(answers, ordered=True)
                yes, no = (answer.be(kind) for answer in answers)
                return computed(kind, pl.when(test.be("truth")).then(yes).otherwise(no))
            case "blank" | "present", [value] if self._leaf(nodes[0], "column"):
                value.be("string")
                blank = self._columns.text(value.name).is_null()
                return computed("truth", blank if name == "blank" else ~blank)
            case "matches", [value, _] if regex := self._leaf(nodes[1], "text"):
                found = value.be("string").str.contains(functions.whole_match(regex))
                return computed("truth", found)
        known = [*functions.PLAIN, *functions.OF_MANY, *_SPECIAL]
        if name in known:
            raise BadRule(
                tr(f"{name}() is given the wrong values.", f"{name}()에 준 값이 맞지 않습니다."),
                "abs(x), round(x, -1), if(x > 0, a, b), blank(x), matches(x, '[A-Z]+'), min(a, b)",
            )
        raise BadRule(
            tr(f"There is no function {name}.", f"그런 함수가 없습니다: {name}"),
            one_of(name, known)
            + tr(
                " (Put a column's name in `backquotes`.)", " (열 이름이라면 `백틱`으로 감싸세요.)"
            ),
        )

    def _places(self, nodes: list[ast.expr]) -> int | None:
        """The second value of `round`, which is a small whole number or is left out."""
        match nodes:
            case []:
                return 0
            case [ast.UnaryOp(ast.USub(), operand)]:
                places = self._places([operand])
                return places and -places
            case [node] if (digits := self._leaf(node, "number")) and digits.isdecimal():
                return int(digits) if len(digits) < 3 and int(digits) <= PLACES else None
        return None
