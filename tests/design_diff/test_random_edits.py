"""Seeded edits to random tables, which the findings must give back."""

import random

import pytest

from sayso.documents.sheets.address import parse_address
from tests.design_diff.versions import as_csv, as_xlsx, diff

HEADER = ["주문번호", "고객", "지점", "수량", "단가", "상태"]


def keyed_row(rng, number):
    return [f"ORD-{number:05}", *(f"{name}{rng.randrange(1000)}" for name in HEADER[1:])]


def edited(rng, old, fresh, edits):
    """The new rows, and the edits. No two touch neighbours, so each has only one reading."""
    new, planted = [list(row) for row in old], []
    places = sorted(rng.sample(range(2, len(old) - 2, 6), edits), reverse=True)
    for number, at in enumerate(places):
        kind = rng.choice(["cell_changed", "row_added", "row_removed", "row_moved"])
        if kind == "cell_changed":
            new[at][rng.randrange(1, len(HEADER))] = mark = f"바뀜{number}"
        elif kind == "row_added":
            new.insert(at, fresh(number))
            mark = " | ".join(new[at])
        else:
            row = new.pop(at)
            mark = " | ".join(row) if kind == "row_removed" else f"A{at + 2}"
            new += [row] * (kind == "row_moved")
        planted.append((kind, mark))
    return new, sorted(planted)


def marks(ran):
    sides = {"row_removed": "expected", "row_moved": "expected"}
    return sorted((f["rule_id"], f[sides.get(f["rule_id"], "actual")]) for f in ran.findings)


@pytest.mark.parametrize("seed", range(24))
def test_planted_edits_are_found_exactly(workspace, seed):
    rng = random.Random(seed)
    old = [keyed_row(rng, number) for number in range(120)]
    old += [keyed_row(rng, number) for number in range(500, 520)]
    new, planted = edited(rng, old[:120], lambda n: keyed_row(rng, 900 + n), 10)
    moved = sum(kind == "row_moved" for kind, _ in planted)
    new[len(new) - moved : len(new) - moved] = old[120:]
    header, options = HEADER, ("--key", "주문번호") * (seed % 3 == 0)
    if seed % 3 == 2:  # no column tells the rows apart
        header = ["종류", *HEADER[1:]]
        ran = diff(
            workspace, *(as_csv([header, *(["가", *r[1:]] for r in rows)]) for rows in (old, new))
        )
        assert ran.data["keys"] == {"A1": []}
        assert [kind for kind, _ in marks(ran)] == [kind for kind, _ in planted]
    else:
        ran = diff(workspace, as_csv([header, *old]), as_csv([header, *new]), *options)
        assert marks(ran) == planted


def rebuilt(old, findings):
    """The new rows, from nothing but the old rows and the findings."""
    placed, taken = {}, set()
    for item in findings:
        row = parse_address(item["location"])[0] - 2
        if item["rule_id"] == "row_added":
            placed[row] = item["actual"].split(" | ")
        elif item["rule_id"] in ("row_moved", "row_removed"):
            origin = parse_address(item["message"].split("was at ")[1].split(")")[0])[0] - 2
            taken.add(origin)
            placed |= {row: list(old[origin])} if item["rule_id"] == "row_moved" else {}
    new = [list(row) for at, row in enumerate(old) if at not in taken]
    for row in sorted(placed):
        new.insert(row, placed[row])
    for item in (item for item in findings if item["rule_id"] == "cell_changed"):
        row, column = parse_address(item["location"])
        assert new[row - 2][column - 1] == item["expected"]
        new[row - 2][column - 1] = item["actual"]
    return new


@pytest.mark.parametrize(("seed", "size"), [*((seed, 90) for seed in range(40)), (1, 14_000)])
def test_keyless_tables_with_repeated_rows(workspace, seed, size):
    rng, header = random.Random(seed), ["종류", *HEADER[1:]]
    kinds = [[f"{name}{rng.randrange(4)}" for name in header] for _ in range(rng.randint(2, 9))]
    old = [rng.choice(kinds) for _ in range(size)]
    new, planted = edited(rng, old, lambda _: list(rng.choice(kinds)), 6)
    ran = diff(workspace, as_csv([header, *old]), as_csv([header, *new]), "--max-findings", 0)
    assert rebuilt(old, ran.findings) == new
    rows_named = {(item["rule_id"], parse_address(item["location"])[0]) for item in ran.findings}
    assert len(rows_named) <= 2 * len(planted)


def test_a_long_cut_from_a_table_of_few_kinds_of_row(workspace):
    rng = random.Random(0)
    old = [["가", rng.randrange(3), rng.randrange(2)] for _ in range(24_000)]
    versions = (as_csv([HEADER[1:4], *rows]) for rows in (old, old[:100] + old[8_100:]))
    assert diff(workspace, *versions).data["counts"] == {"row_removed": 8_000}


@pytest.mark.parametrize("seed", range(80))
def test_no_layout_hides_a_changed_cell(workspace, seed):
    rng, words = random.Random(seed), ["", "", "작성자", "No", "가", "나", "1", "2", "2024-01-05"]
    old = [rng.choices(words, k=rng.choice([0, 1, 2, 4, 7])) for _ in range(10)] + [["끝"]]
    new = [list(row) for row in old]
    row = rng.choice([row for row in new if row])
    row[rng.randrange(len(row))] = "바뀜"
    write, ending = (as_csv, "csv") if seed % 2 else (lambda rows: as_xlsx({"표": rows}), "xlsx")
    assert diff(workspace, write(old), write(old), ending=ending).data["differences"] == 0
    assert diff(workspace, write(old), write(new), ending=ending).data["differences"] > 0
