"""What lands on a clerk's desk at the end of a month, and one routine that was kept earlier."""

from sayso.demo.blanks import docx
from sayso.documents.xlsx_writer import Value, xlsx_bytes

# Each team orders its columns in its own way.
_ORDERS: dict[str, list[tuple[Value, ...]]] = {
    "영업팀": [
        ("부서", "품목", "금액"),
        ("영업팀", "명함", 44000),
        ("영업팀", "견본 상자", 126000),
    ],
    "기획팀": [
        ("품목", "금액", "부서"),
        ("화이트보드", 89000, "기획팀"),
        ("마커", 12000, "기획팀"),
    ],
    "개발팀": [("부서", "금액", "품목"), ("개발팀", 159000, "키보드"), ("개발팀", 31000, "케이블")],
}
_BILLS = {
    "scan001": ("가온물산", "2025-03-07", "550,000"),
    "scan002": ("누리상사", "2025-03-18", "1,320,000"),
}
_GUESTS: list[tuple[Value, ...]] = [
    ("이름", "휴대전화", "이메일"),
    ("김하늘", "010-2345-6789", "haneul@example.com"),
    ("이도윤", "010-3456-7890", "doyun@example.com"),
]
_ROUTINE = """sayso routine 1
when: friday

# Sample: it only looks.
run: duplicates Downloads

run: fieldcheck validate Expenses/경비내역.xlsx -r Expenses/rules.yaml
"""


def files() -> dict[str, bytes]:
    orders = {
        f"Office/Orders/{team}.xlsx": xlsx_bytes({"신청": rows}) for team, rows in _ORDERS.items()
    }
    bills = {
        f"Office/Bills/{name}.docx": docx(
            "청구서", f"거래처: {supplier}", f"작성일자: {day}", f"합계금액: {total}원"
        )
        for name, (supplier, day, total) in _BILLS.items()
    }
    return {
        **orders,
        **bills,
        "Office/참가자.xlsx": xlsx_bytes({"참가자": _GUESTS}),
        "Routines/weekly-check.routine.txt": _ROUTINE.encode(),
    }
