"""An `assert`, from its tree to a polars expression."""

import ast
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import reduce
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
_SMALL = Decimal("0.001")  # below which those places would leave too few digits


class Assertion(NamedTuple):
    """For `Amount == Quantity * Price`, the `subject` is Amount, and `target` the product."""

    fails: pl.Expr
    columns: list[str]
    parts: list[str]  # of a sum, which count as zero when blank
    unjudged: dict[str, pl.Expr]  # by column, the rows that cannot be worked out if it is blank
    dates: list[list[Term]]  # the pairs that are compared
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
    subject = compiler.subject(parsed.tree)
    # A row with no result in it, or with none of the values, claims nothing.
    claimed = [subject[0]] if subject else parsed.columns
    claims = pl.any_horizontal(columns.text(name).is_not_null() for name in claimed)
    unjudged = {
        name: claims & result.is_null() for name in parsed.columns if name in compiler.operands
    }
    found = (fails, parsed.columns, compiler.parts, unjudged, list(compiler.dates.values()))
    return Assertion(*found, *(subject or (parsed.columns[0],)))


def compile_condition(text: str, columns: Columns) -> pl.Expr:
    """For `--where`: true of a row, false, or null where a value is blank or of another kind."""
    parsed = parse(text)
    if not parsed.columns:
        raise needs(tr("a column's name", "열 이름"))
    return _Compiler(text, parsed.leaves, columns).term(parsed.tree).be("truth")


class _Compiler:
    def __init__(self, text: str, leaves: dict[str, Leaf], columns: Columns) -> None:
        self._text, self._leaves, self._columns = text, leaves, columns
        self._adds_blanks = False
        self.uses: dict[str, list[pl.Expr]] = {}
        self.may_be_blank: set[str] = set()
        self.operands: set[str] = set()  # the columns of numbers that something is worked out from
        self.parts: list[str] = []
        self.dates: dict[tuple[str, str], list[Term]] = {}

    def subject(self, node: ast.expr) -> tuple[str, str, pl.Expr] | None:
        """Where one side of the comparison is a bare column, the other is what it should be."""
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _SIGNS:
            sign, sides = _SIGNS[type(node.ops[0])], [node.left, node.comparators[0]]
            for way, seen in ((1, sign), (-1, sign.translate(_MIRRORED))):
                if name := self._leaf(sides[::way][0], "column"):
                    return name, seen, self._sides(sign, *sides[::way])[1]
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
            if sign is ast.Sub and right.kind in ("date", None):
                self.dates[left.name, right.name] = [left, right]
                end, start = (x.cast(pl.Date).cast(pl.Int32) for x in terms.moments([left, right]))
                return computed("number", (end - start).cast(NUMBER))
            start = left.be("date").cast(pl.Int32)
            days = right.be("number").clip(-300_000, 300_000).cast(pl.Int32)
            return computed("date", apply(start, days).cast(pl.Date))
        one, other = (self._operand(term, sign) for term in (left, right))
        if sign in (ast.Div, ast.Mod):
            other = other.replace(0, None)
        return computed("number", apply(one, other))

    def _operand(self, term: Term, sign: type) -> pl.Expr:
        """In a sum that a column is held against, a blank is zero, as in `sum_equals`."""
        if term.is_column and self._adds_blanks and sign in (ast.Add, ast.Sub):
            self.may_be_blank.add(term.name)
            self.parts += [] if term.name in self.parts else [term.name]
            return terms.blank_as_zero(self._columns, term)
        if term.is_column:
            self.operands.add(term.name)
        return term.be("number")

    def _comparison(self, sign: ast.cmpop, left: ast.expr, right: ast.expr) -> pl.Expr:
        if type(sign) in _SIGNS:
            compare = COMPARISONS[_SIGNS[type(sign)]]
            sides = self._sides(_SIGNS[type(sign)], left, right)
            if terms.is_ordering(_SIGNS[type(sign)]):
                sides = self._undivided(left, right) or sides
            result: pl.Expr = compare(*sides)
            return result
        items = right.elts if isinstance(right, ast.List | ast.Tuple) else [right]
        if not items:
            raise unreadable(self._text)
        value, *allowed = alike([self.term(node) for node in (left, *items)], ordered=False)
        found = value.is_in(pl.concat_list(allowed))
        return found if isinstance(sign, ast.In) else ~found

    @contextmanager
    def _comparing(self, nodes: Sequence[ast.expr]) -> Iterator[None]:
        outer = self._adds_blanks
        self._adds_blanks = any(self._leaf(node, "column") for node in nodes)
        yield
        self._adds_blanks = outer

    def _sides(self, sign: str, *nodes: ast.expr) -> list[pl.Expr]:
        with self._comparing(nodes):
            sides = [self.term(node) for node in nodes]
        ordered = terms.is_ordering(sign)
        kind, values = common_kind(sides, ordered=ordered), alike(sides, ordered=ordered)
        if kind == "date":
            self.dates.setdefault((min(s.name for s in sides), max(s.name for s in sides)), sides)
        if kind == "number" and any(map(_divides, nodes)):
            are_small = pl.all_horizontal(value.abs() < terms.lit(_SMALL) for value in values)
            return [
                pl.when(are_small)
                .then(functions.rounded(value, PLACES - 1))
                .otherwise(functions.rounded(value, _PLACES_AFTER_DIVISION))
                for value in values
            ]
        if kind == "string" and any(self._leaf(node, "text") == "" for node in nodes):
            self._allow_blanks(nodes)
            return [value.fill_null("") for value in values]
        return values

    def _undivided(self, *nodes: ast.expr) -> list[pl.Expr] | None:
        """`a / b <= c` as `a <= c * b`, which is exact. None unless there is one such divisor."""
        (left, under_left), (right, under_right) = map(_factors, nodes)
        divisors = [*under_left, *under_right]
        if len(divisors) != 1 or any(map(_divides, [*left, *right, *divisors])):
            return None
        with self._comparing(nodes):
            divisor = self.term(divisors[0]).be("number").replace(0, None)
            one, other = (
                reduce(operator.mul, (self.term(node).be("number") for node in side))
                for side in ([*left, *under_right], [*right, *under_left])
            )
        return [one * divisor.sign(), other * divisor.sign()]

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


def _divides(node: ast.expr) -> bool:
    return any(isinstance(inner, ast.Div) for inner in ast.walk(node))


def _factors(node: ast.expr) -> tuple[list[ast.expr], list[ast.expr]]:
    """What is multiplied in `node`, and what that is divided by."""
    above: list[ast.expr] = []
    below: list[ast.expr] = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Div):
        (above if isinstance(node.op, ast.Mult) else below).append(node.right)
        node = node.left
    return [node, *above], below
