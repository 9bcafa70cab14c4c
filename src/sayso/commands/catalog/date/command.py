from datetime import datetime

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result
from sayso.contract.language import Text, tr


def run(_args: Arguments, _context: Context) -> Result:
    now = datetime.now().astimezone()
    weekday = "월화수목금토일"[now.weekday()]
    korean = f"{now.year}년 {now.month}월 {now.day}일 {weekday}요일 {now:%H:%M:%S}"
    return Result(
        output=tr(f"{now:%A, %Y-%m-%d %H:%M:%S}", korean),
        data={"now": now.isoformat(timespec="seconds")},
    )


COMMANDS = (
    Command(
        name="date",
        arguments=Arguments,
        summary=Text("Show today's date and the time", "오늘 날짜와 시각을 보여 줍니다"),
        examples=("date",),
        run=run,
        explain=lambda _: tr("Shows the date and time", "날짜와 시각을 표시합니다"),
    ),
)
