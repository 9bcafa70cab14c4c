"""The sheets on which a workbook that sayso made accounts for its records. They hold none."""

from typing import NamedTuple

from sayso.contract.language import Text
from sayso.documents.tables import DataTable


class OwnSheet(NamedTuple):
    title: Text
    columns: tuple[Text, Text]  # the first ones

    def matches(self, table: DataTable) -> bool:
        """In either language. A name that the records have too has a number after it."""
        names = [table.name, *(name.partition(" (")[0] for name in table.header[:2])]
        texts = (self.title, *self.columns)
        return names in ([text.en for text in texts], [text.ko for text in texts])


SOURCES = OwnSheet(Text("Sources", "출처별 집계"), (Text("Source", "출처"), Text("Rows", "행 수")))
TO_CHECK = OwnSheet(Text("To check", "확인할 것"), (Text("Place", "위치"), Text("Problem", "내용")))
_OF_INVENTORY = OwnSheet(Text("Sources", "출처"), (Text("File", "파일"), Text("Fact", "항목")))


def is_own(table: DataTable) -> bool:
    return any(sheet.matches(table) for sheet in (SOURCES, TO_CHECK, _OF_INVENTORY))
