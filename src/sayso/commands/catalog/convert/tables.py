from sayso.commands.catalog.convert.arguments import ConvertArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.errors import UsageError
from sayso.contract.language import tr


def convert_tables(args: ConvertArguments, context: Context) -> Result:
    raise UsageError(
        tr("This kind of file is not supported yet.", "아직 지원하지 않는 종류입니다.")
    )
