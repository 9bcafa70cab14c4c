import random

import pytest

from sayso.documents.sheets.grid import Area, Grid
from sayso.documents.sheets.layout import column_names, find_regions


def grid_of(text, merges=""):
    rows = [line.split(",") for line in text.split("/")]
    return Grid(rows, [Area.parse(merge) for merge in merges.split()])


def seen(grid):
    """Each region as `table A3:C5 1`, with the number of its header rows."""
    return [
        f"{region.kind} {Area(region.rows, region.columns).address()} {region.header_rows}"
        for region in find_regions(grid)
    ]


LAYOUTS = {
    "plain": ("품목,수량/사과,3/배,4", "table A1:B3 1"),
    "all text": ("이름,부서/김민서,영업/이도윤,개발", "table A1:B3 1"),
    "no header": ("1,사과,3/2,배,4/3,감,5", "table A1:C3 0"),
    "title on the header": (
        "재고 현황/품목,수량,비고/사과,3,/배,4,",
        "text A1:C1 0; table A2:C4 1",
    ),
    "title and gap": ("재고//품목,수량/사과,3", "text A1 0; table A3:B4 1"),
    "label on the header": (
        "작성자,홍길동/품목,수량,단가/사과,3,100/배,4,200",
        "form A1:C1 0; table A2:C4 1",
    ),
    "two labels on the header": (
        "작성자,홍길동,작성일,2024-01-05/품목,수량,단가,금액/사과,3,100,300",
        "form A1:D1 0; table A2:D3 1",
    ),
    "form and gap": (
        "문서번호,A-7/작성자,홍길동//품목,수량,단가/사과,3,100",
        "form A1:B2 0; table A4:C5 1",
    ),
    "columns named like labels": ("제목,작성자/공지,홍길동/안내,김민서", "table A1:B3 1"),
    "empty rows inside": ("품목,수량//사과,3//배,4/감,5///귤,6", "table A1:B9 1"),
    "empty rows inside text": ("이름,부서/가,영업//나,개발/다,총무", "table A1:B5 1"),
    "a slip after a gap": ("품목,수량,단가/사과,3,100//배,미정,200/감,5,300", "table A1:C5 1"),
    "a slip in the first row": ("품목,수량,단가/사과,미정,100/배,4,200", "table A1:C3 1"),
    "empty column inside": ("품목,수량,,단가,금액/사과,3,,100,300/배,4,,1,4", "table A1:E3 1"),
    "stacked": ("품목,수량/사과,3//지점,매출/서울,100", "table A1:B2 1; table A4:B5 1"),
    "stacked with no gap": (
        "요청/이름,타입/id,string/응답/이름,타입/code,number",
        "text A1:B1 0; table A2:B3 1; text A4:B4 0; table A5:B6 1",
    ),
    "side by side": (
        "품목,수량,,지점,매출/사과,3,,서울,100/배,4,,부산,200/감,5",
        "table A1:B4 1; table D1:E3 1",
    ),
    "note below": ("품목,수량/사과,3//※ 부가세 별도", "table A1:B2 1; text A4 0"),
    "years": ("구분,2023,2024/매출,100,120/이익,10,12", "table A1:C3 1"),
    "one column": ("고객ID/C001/C002//C003", "table A1:A5 1"),
    "two rows without merges": (
        "구분,1분기,,2분기,/,매출,이익,매출,이익/서울,1,2,3,4",
        "table A1:E3 2",
    ),
}


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_regions(text, expected):
    assert seen(grid_of(text)) == expected.split("; ")


@pytest.mark.parametrize("merges", ["A1:E1 A2:A3 B2:C2 D2:E2", ""])
def test_a_header_of_two_rows_names_each_column(merges):
    grid = grid_of("실적/구분,1분기,,2분기,/,매출,이익,매출,이익/서울,1,2,3,4", merges)
    _, table = find_regions(grid)
    assert table.title == "실적"
    assert column_names(grid, table) == [
        "구분", "1분기 매출", "1분기 이익", "2분기 매출", "2분기 이익",
    ]  # fmt: skip


def test_columns_that_are_merged_all_the_way_down_have_one_header_row():
    grid = grid_of("이름,,타입,/id,,string,/code,,number,", "A1:B1 C1:D1 A2:B2 C2:D2 A3:B3 C3:D3")
    assert seen(grid) == ["table A1:D3 1"]


def test_every_filled_cell_is_in_exactly_one_region():
    for seed in range(600):
        rng = random.Random(seed)
        density = rng.random()
        words = ["이름", "작성자", "가", "12", "2024-01-05", "합계:"]
        rows = [
            [rng.choice(words) * (rng.random() < density) for _ in range(rng.choice([0, 2, 5, 9]))]
            for _ in range(rng.randrange(16))
        ]
        corners = [(rng.randrange(14), rng.randrange(8)) for _ in range(rng.randrange(5))]
        merges = [
            Area(range(top, top + rng.randint(1, 4)), range(left, left + rng.randint(1, 4)))
            for top, left in corners
        ]
        grid = Grid(rows, merges)
        covered = [
            (row, column)
            for region in find_regions(grid)
            for row in region.rows
            for column in region.columns
            if grid.text(row, column)
        ]
        filled = [(r, c) for r, row in enumerate(rows) for c, text in enumerate(row) if text]
        assert sorted(covered) == filled, seed
