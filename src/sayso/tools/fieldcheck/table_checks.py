"""Rules that look at other rows, or at other tables."""

from collections.abc import Callable, Sequence

import polars as pl

from sayso.contract.language import tr
from sayso.documents.tables.frames import ROW
from sayso.tools.fieldcheck import schema, terms
from sayso.tools.fieldcheck.cell_checks import one_of_values
from sayso.tools.fieldcheck.check import ACTUAL, Check, Hit, Verdict, check_of
from sayso.tools.fieldcheck.clocks import instant
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.conversion import NUMBER, shown, tidy_text
from sayso.tools.fieldcheck.fixes import Allowed, make_it, perhaps
from sayso.tools.fieldcheck.mistakes import needs
from sayso.tools.fieldcheck.others import OtherTables
from sayso.tools.fieldcheck.row_checks import TARGET, differ

_FUNCTIONS: dict[str, Callable[[pl.Expr], pl.Expr]] = {
    "sum": pl.Expr.sum,
    "count": lambda values: values.count().cast(NUMBER),
    "min": pl.Expr.min,
    "max": pl.Expr.max,
    # Polars' own mean is a float.
    "avg": lambda values: values.sum() / values.count().replace(0, None).cast(NUMBER),
}
_KOREAN_FUNCTIONS = {"sum": "합계", "count": "건수", "min": "최솟값", "max": "최댓값"}
_AVERAGE_PLACES = 6


def unique(rule: schema.Unique, columns: Columns) -> Check:
    if not rule.fields:
        raise needs("fields")
    values = [columns.value(name) for name in rule.fields]
    keys = _keys(
        [
            instant(value, columns.clock(name)) if columns.declared(name) == "date" else value
            for name, value in zip(rule.fields, values, strict=True)
        ]
    )
    # A moment's key is in UTC, which is not what the cell says.
    typed = {
        f"typed {key}": columns.text(name)
        for key, name in zip(keys, rule.fields, strict=True)
        if columns.declared(name) == "date"
    }
    label, position = " + ".join(rule.fields), columns.position(rule.fields[0])

    def repeats(rows: pl.DataFrame) -> pl.DataFrame:
        # Sorting hashes is the cheap way to the few rows that are worth grouping.
        hashes = rows.select(*keys).hash_rows()
        ordered = hashes.sort()
        shared = ordered.filter(ordered == ordered.shift())
        rows = rows.filter(hashes.is_in(shared.implode()))
        first = pl.col(ROW).first().over(list(keys))
        return rows.with_columns(first=first).filter(pl.col(ROW) != pl.col("first"))

    def explain(hit: Hit) -> Verdict:
        first = columns.location(hit["first"], position)
        values = " + ".join(shown(hit.get(f"typed {key}", hit[key])) for key in keys)
        return Verdict(
            tr(
                f"{label} repeats {first}: {values}", f"{label} 값이 {first}에도 있습니다: {values}"
            ),
            tr("a unique value", "중복되지 않는 값"),
            tr(
                f"Change it, or remove this row or that of {first}.",
                f"값을 고치거나, 이 행과 {first}의 행 중 하나를 지우세요.",
            ),
        )

    return check_of(
        rule,
        columns,
        rule.fields[0],
        _has_key(columns, rule.fields),
        explain,
        repeats,
        **keys,
        **typed,
    )


def _keys(values: Sequence[pl.Expr]) -> dict[str, pl.Expr]:
    return {f"key{number}": value for number, value in enumerate(values)}


def _has_key(columns: Columns, names: Sequence[str]) -> pl.Expr:
    """A key may have an empty part, but not only such parts, and no part of the wrong type."""
    if not names:
        return pl.lit(True)
    filled = pl.any_horizontal(columns.value(name).is_not_null() for name in names)
    typed = [name for name in names if len(names) > 1 and columns.declared(name)]
    fit = (columns.value(name).is_not_null() | columns.text(name).is_null() for name in typed)
    return pl.all_horizontal(filled, *fit)


def reference(rule: schema.Reference, columns: Columns, others: OtherTables) -> Check:
    name, master = rule.field, others.master(rule.master)
    if master.values is not None:
        return one_of_values(rule, master.values, columns)
    assert master.key is not None
    value = columns.value(name)
    other = others.open(master, [master.key])
    key = other.value(master.key, columns.declared(name) or "string", reported=False)
    known = others.read(other, key=key, text=other.text(master.key))
    allowed = Allowed(known["text"])

    def explain(hit: Hit) -> Verdict:
        near = allowed.nearest(tidy_text(hit[ACTUAL]))
        place = other.label or other.table.name
        add = tr(f"If it is right, add it to {place}.", f"맞는 값이라면 {place}에 추가하세요.")
        return Verdict(
            tr(f"{name} is not in {rule.master}.", f"{name} 값이 {rule.master} 목록에 없습니다."),
            f"{place}: {master.key}",
            f"{perhaps(near)} {add}" if near else add,
        )

    def unknown(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.filter(~pl.col("key").is_in(known["key"].drop_nulls().implode()))

    return check_of(rule, columns, name, value.is_not_null(), explain, unknown, key=value)


def aggregate_equals(rule: schema.AggregateEquals, columns: Columns, others: OtherTables) -> Check:
    value = terms.column(columns, rule.field).be("number")
    keys = _keys([columns.value(name) for name in rule.group_by])
    groups = _groups(rule, columns, others)
    unmatched = pl.col("unsure").is_null()
    target = pl.col(TARGET)
    if rule.missing == "zero":
        target = pl.when(unmatched).then(pl.lit(0, NUMBER)).otherwise(target)
    own = (
        pl.col("value").round(_AVERAGE_PLACES) if rule.func in ("avg", "mean") else pl.col("value")
    )
    wrong = differ(own, pl.col(TARGET), rule.tolerance) & ~pl.col("unsure").fill_null(False)

    def mismatches(rows: pl.DataFrame) -> pl.DataFrame:
        if keys:
            rows = rows.join(groups, list(keys), "left", nulls_equal=True, maintain_order="left")
        else:
            rows = rows.join(groups, how="cross", maintain_order="left")
        return rows.with_columns(target.alias(TARGET)).filter(
            wrong | (unmatched & (rule.missing == "error"))
        )

    def explain(hit: Hit) -> Verdict:
        group = ", ".join(f"{n}={shown(hit[k])}" for n, k in zip(rule.group_by, keys, strict=True))
        if hit[TARGET] is None:
            return Verdict(
                tr(
                    f"{rule.dataset} has no rows for {group}.",
                    f"{rule.dataset}에 해당 행이 없습니다: {group}",
                ),
                "",
                tr(
                    f"Add them to {rule.dataset}, or give the rule `missing: zero` or `skip`.",
                    f"{rule.dataset}에 행을 추가하거나 규칙에 `missing: zero`나 `skip`을 적으세요.",
                ),
            )
        what = f"{rule.func}({rule.dataset}.{rule.dataset_field or '*'}) {group}".strip()
        korean = (rule.dataset, rule.dataset_field, _KOREAN_FUNCTIONS.get(rule.func, "평균"), group)
        return Verdict(
            tr(
                f"{rule.field} differs from {what}",
                f"{rule.field} 값이 집계와 다릅니다: {' '.join(filter(None, korean))}",
            ),
            shown(hit[TARGET]),
            make_it(shown(hit[TARGET])),
        )

    picks = value.is_not_null() & _has_key(columns, rule.group_by)
    return check_of(rule, columns, rule.field, picks, explain, mismatches, value=value, **keys)


def _groups(rule: schema.AggregateEquals, columns: Columns, others: OtherTables) -> pl.DataFrame:
    """The aggregate for each key. It is `unsure` where one of its values is not a number."""
    names, counted = rule.dataset_group_by or rule.group_by, rule.dataset_field
    if len(names) != len(rule.group_by):
        wanted = tr("as many dataset_group_by as group_by", "group_by와 같은 수의 dataset_group_by")
        raise needs(wanted)
    if counted is None and rule.func != "count":
        raise needs("dataset_field")
    other = others.open(others.dataset(rule.dataset), [*names, *filter(None, [counted])])
    kinds = [columns.declared(name) or "string" for name in rule.group_by]
    keys = _keys([other.value(name, kind) for name, kind in zip(names, kinds, strict=True)])
    text = other.text(counted) if counted else pl.col(ROW)
    value = other.value(counted, "number") if counted and rule.func != "count" else text
    rows = others.read(other, value=value, unfit=value.is_null() & text.is_not_null(), **keys)
    result = _FUNCTIONS[rule.func.replace("mean", "avg")](pl.col("value"))
    if rule.func in ("avg", "mean"):
        result = result.round(_AVERAGE_PLACES)
    results = {TARGET: result, "unsure": pl.col("unfit").any()}
    return rows.group_by(list(keys)).agg(**results) if keys else rows.select(**results)
