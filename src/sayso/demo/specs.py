"""Two versions each of an API design, a batch design and a file layout, for design-diff."""

from collections.abc import Sequence
from datetime import date

from sayso.documents.xlsx_writer import Marked, Value, xlsx_bytes

Rows = list[Sequence[Value | Marked]]

_SHADE = "#DDEBF7"


def files() -> dict[str, bytes]:
    return {
        f"Specs/{name}_v{version}.xlsx": xlsx_bytes(design(version == 2))
        for name, design in (("api", _api), ("batch", _batch), ("if", _file_layout))
        for version in (1, 2)
    }


def _cover(title: str, values: dict[str, str]) -> Rows:
    labelled: Rows = [[Marked(label, _SHADE, bold=True), value] for label, value in values.items()]
    return [[Marked(title, bold=True)], [], *labelled]


def _table(title: str, header: str, rows: Sequence[Sequence[Value] | None]) -> Rows:
    """A row that this version lacks is None. A first column `No` is counted."""
    names = header.split("|")
    kept = filter(None, rows)
    body: Rows = [[*[number] * (names[0] == "No"), *row] for number, row in enumerate(kept, 1)]
    return [[], [Marked(title, bold=True)], [Marked(n, _SHADE, bold=True) for n in names], *body]


def _api(later: bool) -> dict[str, Rows]:
    cover = {
        "API ID": "ORD-001",
        "API명": "주문 등록",
        "메서드": "POST",
        "경로": "/v2/orders" if later else "/v1/orders",
        "개요": "고객의 주문을 접수하고 주문 번호를 돌려준다.",
    }
    fields = "No|필드|타입|필수|설명"
    request = [
        ("customerId", "string", "Y", "고객 ID"),
        ("channel", "string", "Y", "주문 경로 (web, app)") if later else None,
        ("productId", "string", "Y", "상품 ID"),
        ("quantity", "integer", "Y", "수량 (최대 999)" if later else "수량 (최대 99)"),
        ("memo", "string", "N", "배송 메모") if later else None,
    ]
    response = [
        ("orderId", "string" if later else "integer", "Y", "주문 번호"),
        None if later else ("points", "integer", "N", "적립 포인트"),
        ("amount", "integer", "Y", "결제 금액"),
    ]
    statuses = [(201, "접수됨"), (400, "잘못된 요청"), (409, "재고 부족") if later else None]
    history = [
        ("1.0", date(2025, 3, 4), "최초 작성"),
        ("2.0", date(2025, 9, 15), "주문 경로 추가") if later else None,
    ]
    return {
        "주문 등록": _cover("API 설계서", cover)
        + _table("요청", fields, request)
        + _table("응답", fields, response)
        + _table("상태 코드", "코드|의미", statuses),
        "개정 이력": _table("개정 이력", "버전|일자|내용", history)[1:],
    }


def _batch(later: bool) -> dict[str, Rows]:
    cover = {
        "Job ID": "BAT-010",
        "Job name": "Daily sales close",
        "Schedule": "Every day at 03:30" if later else "Every day at 02:00",
    }
    steps = [
        ("extract", "Read the day's orders", "orders", "orders.csv"),
        ("validate", "Drop cancelled orders", "orders.csv", "orders.csv") if later else None,
        ("total", "Sum by branch", "orders.csv", "sales_daily"),
        ("notify", "Post to the chat" if later else "Send an e-mail", "sales_daily", "message"),
    ]
    codes = [
        (0, "Done", "None"),
        (4, "No orders", "None") if later else None,
        (8, "Failed", "Run it again"),
    ]
    return {
        "Job": _cover("Batch design", cover)
        + _table("Steps", "No|Step|Action|Input|Output", steps)
        + _table("Exit codes", "Code|Meaning|Action", codes)
    }


def _file_layout(later: bool) -> dict[str, Rows]:
    cover = {
        "IF ID": "IF-020",
        "IF名": "出荷実績連携",
        "ファイル名": "shipments.csv",
        "文字コード": "UTF-8" if later else "Shift_JIS",
    }
    layout = [
        ("出荷番号", "文字列", 12 if later else 10, "○"),
        ("出荷日", "日付", 8, "○"),
        ("倉庫コード", "文字列", 4, "○") if later else None,
        ("数量", "数値", 5, "○"),
        None if later else ("備考欄", "文字列", 40, ""),
    ]
    return {
        "IF": _cover("IF設計書", cover) + _table("レイアウト", "No|項目名|型|桁数|必須", layout)
    }
