from typing import Annotated, Literal

from sayso.commands.framework.declaration import arg

SheetOption = Annotated[
    list[str], arg("Tables: only these sheets (default: all)", "표: 이 시트만 (기본: 전부)")
]
SameOption = Annotated[
    list[str],
    arg(
        "Tables: two names of one column, as in 사용액=금액",
        "표: 같은 열의 두 이름 (예: 사용액=금액)",
    ),
]
AllTablesOption = Annotated[
    bool,
    arg(
        "Tables: also those with other columns, and hidden sheets",
        "표: 열이 다른 표와 숨긴 시트까지",
    ),
]
DecimalOption = Annotated[
    Literal["", "point", "comma"],
    arg(
        "Tables: the decimal mark, where a table leaves it open. With comma, 4.330 is 4330",
        "표: 표만으로 알 수 없을 때의 소수점 기호. comma이면 4.330은 4330",
    ),
]
DECIMAL_MARKS: dict[str, Literal[".", ","] | None] = {"": None, "point": ".", "comma": ","}
DateOrderOption = Annotated[
    Literal["", "dmy", "mdy", "ymd"],
    arg(
        "Tables: the order in dates, where a table leaves it open. With dmy, 10/11 is 10 November",
        "표: 표만으로 알 수 없을 때의 날짜 순서. dmy이면 10/11은 11월 10일",
    ),
]
RowCondition = Annotated[
    str,
    arg(
        'Only the rows that meet a condition, such as "Amount > 500"',
        '조건에 맞는 행만 (예: "금액 > 100000")',
        narrows=True,
    ),
]
ResultFile = Annotated[str, arg("Save it as .xlsx or .csv", "저장할 .xlsx나 .csv 파일", "-o")]
