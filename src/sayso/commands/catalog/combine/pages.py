from sayso.commands.batch.inputs import Chosen
from sayso.commands.catalog.combine.arguments import CombineArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.errors import UsageError
from sayso.contract.language import tr


def combine_pages(args: CombineArguments, chosen: Chosen, context: Context) -> Result:
    raise UsageError(
        tr("This kind of file is not supported yet.", "아직 지원하지 않는 종류입니다.")
    )
