"""What the commands that take both tables and PDFs need, before either reader is loaded."""

from collections.abc import Iterable

from sayso.commands.framework.declaration import Arguments
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.workspace.kinds import KINDS, extension_of


def is_table_file(name: str) -> bool:
    return extension_of(name) in KINDS["spreadsheets"].extensions


def refuse_options(args: Arguments, names: Iterable[str], only_for: str) -> None:
    """An option for the other kind of file is an error, as ignoring it would do another job."""
    for name in names:
        if value := getattr(args, name):
            option = "--" + name.replace("_", "-")
            raise UsageError(
                tr(f"{option} is only for {only_for}.", f"{option} 옵션은 {only_for}에만 씁니다."),
                offers=[Offer(tr("Go on without it", "빼고 진행"), values={name: type(value)()})],
            )
