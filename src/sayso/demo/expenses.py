"""A month's expense claims with a few mistakes in them, and the rules that find those."""

from datetime import date

from sayso.documents.xlsx_writer import Marked, Value, xlsx_bytes

_HEADER = ("전표번호", "사용일", "사번", "항목", "내용", "공급가액", "부가세", "합계", "참석자")
_CLAIMS: list[tuple[Value, ...]] = [
    ("EX-0301", date(2025, 3, 4), "00127", "교통비", "택시", 18000, 1800, 19800),
    ("EX-0302", date(2025, 3, 5), "00214", "식비", "야근 저녁", 24000, 2400, 26400),
    ("EX-0303", "2025. 3. 6.", "00127", "소모품", "복사 용지", "35,000원", 3500, 38500),
    ("EX-0304", date(2025, 3, 7), "00305", "교통비", "부산 KTX", 54000, 5400, 54900),
    ("EX-0305", date(2025, 3, 10), "00214", "교퉁비", "공항 버스", 15000, 1500, 16500),
    ("EX-0306", date(2025, 3, 12), "00305", "접대비", "거래처 저녁", 180000, 18000, 198000),
    ("EX-0306", date(2025, 3, 13), "00412", "식비", "회의 다과", 32000, 3200, 35200),
    ("EX-0308", "2025-03-32", "00412", "교통비", "시내 출장", 9000, 900, 9900),
    ("EX-0309", date(2025, 3, 18), "127", "식비", "야근 저녁", 21000, 2100, 23100),
    ("EX-0310", date(2025, 3, 20), "00305", "소모품", "모니터", 520000, 52000, 572000),
    ("EX-0311", date(2025, 3, 24), "00214", "접대비", "협력사 점심", 90000, 9000, 99000, "4명"),
    ("EX-0312", date(2025, 3, 27), "00412", "교통비", "주차 요금", 6000, 600, 6600),
]
_STAFF = [
    ("사번", "부서"),
    ("00127", "영업팀"),
    ("00214", "기획팀"),
    ("00305", "개발팀"),
    ("00412", "총무팀"),
]

_RULES = r"""version: 1
name: 경비 내역 검사
fields:
  전표번호: {required: true, unique: true, pattern: 'EX-\d{4}'}
  사용일: {type: date, required: true, min: 2025-03-01, max: 2025-03-31}
  항목: {required: true, values: [교통비, 식비, 소모품, 접대비]}
  공급가액: {type: integer, min: 0}
  부가세: {type: integer, min: 0}
  합계: {type: integer, required: true}
masters:
  직원: {table: 직원, key: 사번}
rules:
  - {id: total, type: sum_equals, total: 합계, parts: [공급가액, 부가세]}
  - {id: vat, type: expression, assert: 부가세 == round(공급가액 * 0.1)}
  - {id: staff, type: reference, field: 사번, master: 직원}
  - id: guests
    type: required
    fields: [참석자]
    when: {field: 항목, equals: 접대비}
    message: 접대비에는 참석자를 적어야 합니다.
  - id: approval
    type: range
    field: 합계
    max: 500,000원
    severity: warning
    message: 50만 원이 넘는 지출입니다.
    suggestion: 사전 승인서를 첨부하세요.
"""


def files() -> dict[str, bytes]:
    title = [Marked("2025년 3월 경비 내역", bold=True)]
    header = [Marked(name, "#E7ECF4", bold=True) for name in _HEADER]
    workbook = xlsx_bytes({"3월": [title, [], header, *_CLAIMS], "직원": _STAFF})
    return {"Expenses/경비내역.xlsx": workbook, "Expenses/rules.yaml": _RULES.encode()}
