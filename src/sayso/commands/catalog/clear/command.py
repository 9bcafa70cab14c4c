from sayso.commands.framework.declaration import Arguments, Command, Result
from sayso.contract.language import Text, tr

COMMANDS = (
    Command(
        name="clear",
        arguments=Arguments,
        summary=Text("Clear the screen", "화면을 지웁니다"),
        examples=("clear",),
        run=lambda _args, _context: Result(data={"screen": "clear"}),
        explain=lambda _: tr("Clears the screen", "화면을 지웁니다"),
    ),
)
