from sayso.commands.catalog.split.arguments import SplitArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.workspace.entry import Entry


def split_pages(args: SplitArguments, entry: Entry, context: Context) -> Result:
    raise UsageError(
        tr("This kind of file is not supported yet.", "아직 지원하지 않는 종류입니다.")
    )
