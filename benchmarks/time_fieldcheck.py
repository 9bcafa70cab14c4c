"""fieldcheck against pointblank: the same twelve checks on a table of orders."""

import csv
import json
import random
import subprocess
from datetime import date, timedelta
from itertools import chain

import xlsxwriter

from benchmarks.harness import BIN, PEERS, Row, timed

COLUMNS = "주문번호 고객ID 고객명 전화번호 우편번호 수량 단가 금액 주문일 배송일 상태 취소사유"
STATES = ["접수", "배송중", "완료", "취소"]
CUSTOMERS = [f"C{number:05d}" for number in range(20_000)]
DAYS = [date(2024, 1, 1) + timedelta(days) for days in range(370)]
# The column, and a value for it that breaks one rule.
MISTAKES = [(1, "C99999"), (2, ""), (3, "010-123"), (4, "4524"), (6, "미정"), (8, "2024-02-30")]

RULES = r"""
fields:
  수량: {type: number, min: 1, max: 999}
  단가: {type: number}
  금액: {type: number}
  주문일: {type: date}
  배송일: {type: date}
  주문번호: {unique: true}
  고객명: {required: true}
  전화번호: {pattern: '01[016789]-\d{3,4}-\d{4}'}
  우편번호: {pattern: '\d{5}'}
  상태: {values: [접수, 배송중, 완료, 취소]}
masters:
  고객: {file: customers.csv, key: 고객ID}
rules:
  - {type: compare, left: 배송일, op: ">=", right: 주문일}
  - {type: expression, assert: 금액 == 수량 * 단가}
  - {type: required, fields: [취소사유], when: {field: 상태, equals: 취소}}
  - {type: reference, field: 고객ID, master: 고객}
"""

POINTBLANK = r"""
import sys
import pointblank as pb
import polars as pl

if sys.argv[1].endswith(".xlsx"):
    table = pl.read_excel(sys.argv[1], infer_schema_length=0)
else:
    table = pl.read_csv(sys.argv[1], infer_schema=False)
table = table.with_columns(
    pl.col("수량", "단가", "금액").cast(pl.Float64, strict=False),
    pl.col("주문일", "배송일").str.slice(0, 10).str.to_date("%Y-%m-%d", strict=False),
)
checked = (
    pb.Validate(table)
    .col_vals_not_null(["고객명", "단가", "주문일"])
    .rows_distinct(["주문번호"])
    .col_vals_between("수량", 1, 999)
    .col_vals_regex("전화번호", r"^01[016789]-\d{3,4}-\d{4}$")
    .col_vals_regex("우편번호", r"^\d{5}$")
    .col_vals_in_set("상태", ["접수", "배송중", "완료", "취소"])
    .col_vals_ge("배송일", pb.col("주문일"), na_pass=True)
    .col_vals_expr((pl.col("금액") == pl.col("수량") * pl.col("단가")).fill_null(True))
    .col_vals_expr((pl.col("상태") != "취소") | pl.col("취소사유").is_not_null())
    .col_vals_in_set("고객ID", pl.read_csv("customers.csv")["고객ID"].to_list())
    .interrogate()
)
print(sum(checked.n_failed().values()))
"""


def orders(count):
    """One row in 997 has a mistake."""
    pick = random.Random(count).randrange
    for number in range(count):
        quantity, price, day, state = 1 + pick(99), 100 * pick(2000), pick(360), STATES[pick(4)]
        phone = pick(10**8)
        row = [
            f"ORD-{number:08d}", CUSTOMERS[phone % 20_000], "김민" + "서준지현우"[day % 5],
            f"010-{phone // 10_000:04d}-{phone % 10_000:04d}", f"{phone % 63_644:05d}",
            quantity, price, quantity * price, DAYS[day], DAYS[day + phone % 8], state,
            ("품절", "주소 오류, 재주문")[day % 2] if state == "취소" else "",
        ]  # fmt: skip
        if number % 997 == 50:
            column, value = MISTAKES[number % len(MISTAKES)]
            row[column] = value
        yield row


def write(path, rows):
    if path.suffix == ".csv":
        with open(path, "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet("주문")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def run(scratch):
    (scratch / "rules.yaml").write_text(RULES, encoding="utf-8")
    write(scratch / "customers.csv", [["고객ID"], *zip(CUSTOMERS)])
    for count, ending, runs in ((100, "csv", 7), (1_000_000, "csv", 3), (100_000, "xlsx", 3)):
        path = scratch / f"orders.{ending}"
        write(path, chain([COLUMNS.split()], orders(count)))
        ours = [BIN / "fieldcheck", path.name, "-f", "json"]
        theirs = [PEERS / "python", "-c", POINTBLANK, path.name]
        report, failed = (
            json.loads(subprocess.run(command, cwd=scratch, capture_output=True).stdout)
            for command in (ours, theirs)
        )
        if not report["summary"]["error"] == failed == len(range(50, count, 997)):
            raise RuntimeError(f"the two disagree: {report['summary']}, {failed}")
        yield Row(
            f"`fieldcheck`, {count:,} rows of {ending.upper()}",
            timed(ours, runs=runs, cwd=scratch, codes=(1,)),
            "pointblank",
            timed(theirs, runs=runs, cwd=scratch),
        )
