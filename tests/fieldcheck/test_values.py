"""Numbers and dates as people type them."""

import csv
import io

import pytest


def table(*values, separator=","):
    text = io.StringIO()
    rows = [("k", "v"), *((f"r{number}", value) for number, value in enumerate(values))]
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def only(kind, *values, more=""):
    return f"fields: {{v: {{type: {kind}, values: [{', '.join(values)}]{more}}}}}"


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        ("1234", ["1,234", "₩1,234", "1,234원", "\\1,234", " 1234 ", "１２３４", "1.234e3"]),
        ("1234", ["+1234", "1234.00", "1\xa0234", "KRW 1,234", "￦ 1,234", "1,234 원", "$1,234"]),
        ("-1000", ["(1,000)", "-₩1,000", "₩-1,000", "△1,000", "−1000", "(₩1,000)"]),
        ("0.155", ["15.5%", ".155"]),
    ],
)
def test_numbers(found, value, spellings):
    assert found(table(*spellings), only("number", value)) == []


@pytest.mark.parametrize(
    "text",
    ["12,34", "1,2345", "NaN", "inf", "1_000", "--5", "(5", "10²", "1 2", "-", "0x1F", "9" * 40],
)
def test_not_numbers(found, text):
    assert found(table("1,000", text), only("number", "1000")) == [("B3", "schema.type")]


def test_dates(found):
    spellings = [
        "2024-01-05", "2024.1.5", "2024. 1. 5.", "2024년 1월 5일", "2024/01/05", "20240105",
        "2024年1月5日", "5 Jan 2024", "January 5, 2024", "05-Jan-24", "24년 1월 5일", "'24. 1. 5.",
        "2024-01-05 13:30:00", "2024-01-05T13:30:00+09:00", "2024. 1. 5.(금)",
        "2024-01-05 오후 1:30",
    ]  # fmt: skip
    assert found(table(*spellings), only("date", "2024-01-05")) == []


@pytest.mark.parametrize(
    ("kind", "text", "suggestion"),
    [
        ("date", "2023-02-29", "That month ends on 2023-02-28."),
        ("date", "45296", "That is a spreadsheet's number for 2024-01-05."),
        ("date", "2024-13-01", "Write a date like 2024-01-05."),
        ("number", "약 1,200개", "Did you mean 1200?"),
        ("number", "1.5만원", "Did you mean 15000?"),
        ("number", "#DIV/0!", "Mend the formula that gives #DIV/0!."),
        ("integer", "1.200", "A point is read as the decimal mark."),
        ("integer", "2.5", "Write a whole number"),
    ],
)
def test_a_wrong_type_comes_with_a_fix(found, kind, text, suggestion):
    [(_, given)] = found(table(text), f"fields: {{v: {{type: {kind}}}}}", keys=["suggestion"])
    assert given.startswith(suggestion)


@pytest.mark.parametrize("text", ["03/04/05", "03-04-05", "03/04/2005", "24.01.05"])
def test_an_ambiguous_date_is_reported_and_not_guessed(found, text):
    data = table("2024-01-05", "2024-01-05", "25/04/2024", text)
    rules = only("date", "2024-01-05", "2024-04-25")
    assert found(data, rules) == [("B5", "schema.ambiguous")]


def test_the_order_of_a_date_may_be_declared(found):
    assert found(table("03/04/05"), only("date", "2005-04-03", more=", order: dmy")) == []
    assert found(table("03/04/05"), only("date", "2003-04-05", more=", order: ymd")) == []


def test_a_column_that_fits_only_one_order_is_read_so_and_that_is_said(check, found):
    ran = check(table("03/04/2024", "25/04/2024"), only("date", "2024-04-03", "2024-04-25"))
    assert ran.findings == []
    assert "v is read like 31/01/2024" in ran.output
    mixed = table("03/04/2024", "25/04/2024", "04/25/2024")
    assert found(mixed, only("date", "2024-04-25")) == [("B2", "schema.ambiguous")]


def test_a_decimal_comma_is_used_only_where_the_table_shows_it(found):
    assert found(table("1.234", "1,5", separator=";"), only("number", "1234", "1.5")) == []
    assert found(table("1.234", "1.5", separator=";"), only("number", "1.234", "1.5")) == []
    assert found(table("1,234", separator=";"), only("number", "1234")) == []
    alone = table("1.234", separator=";")
    assert found(alone, only("number", "1234")) == [("B2", "schema.ambiguous")]
    assert found(alone, only("number", "1234", more=", decimal: ','")) == []


def test_a_postcode_keeps_its_zero(found):
    rules = r"fields: {v: {pattern: '\d{5}', values: [04524]}}"
    assert found(table("04524", "4524"), rules, keys=["actual"]) == [("B3", "4524")] * 2
