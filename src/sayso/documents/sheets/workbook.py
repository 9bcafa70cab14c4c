"""The one way to open a workbook."""

from contextlib import AbstractContextManager

from sayso.documents.formats import Format, identify
from sayso.documents.model import Source
from sayso.documents.sheets.sheet import Workbook


def open_workbook(
    source: Source, format: Format | None = None, *, calculate: bool = True
) -> AbstractContextManager[Workbook]:
    """For a file that `identify` calls `xlsx` or `xls`. Read the sheets inside the `with`.

    A formula that was saved without a result gets one, where that is certain. Without `calculate`
    it reads as itself, for those who ask what the file holds and not what it shows.
    """
    if (format or identify(source)) == "xls":
        from sayso.documents.sheets.xls import open_xls

        return open_xls(source)
    from sayso.documents.sheets.xlsx import open_xlsx

    return open_xlsx(source, calculate=calculate)
