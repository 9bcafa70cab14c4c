"""A file of tables as a workbook, or as a CSV file for each sheet."""

from collections.abc import Iterable, Iterator

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.csv_writer import write_csv
from sayso.documents.formats import identify
from sayso.documents.model import Source
from sayso.documents.tables.values import DecimalMark
from sayso.documents.xlsx_writer import sheet_names, write_xlsx
from sayso.tools.made import Made, MadeFile
from sayso.tools.tables.parts import no_table
from sayso.tools.tables.remarks import doubtful_mark
from sayso.tools.tables.sheets import WholeSheet, whole_sheets
from sayso.workspace.kinds import extension_of
from sayso.workspace.names import nfc, split_extension


def convert(source: Source, to: str, decimal: DecimalMark | None, scratch: str) -> Made:
    """A hidden sheet is left out, as nothing would hide it in the copy."""
    if extension_of(source.name) == to == "xlsx" == identify(source):
        message = tr("It is XLSX already.", "이미 XLSX 파일입니다.")
        return Made(findings=[Finding("convert.same_format", "info", message, source.name)])
    every = list(whole_sheets(source, decimal, retype=to == "xlsx"))
    if not (sheets := [sheet for sheet in every if not sheet.hidden]):
        raise no_table()
    findings = list(hidden_sheets((sheet.name for sheet in every if sheet.hidden), source))
    findings += [finding for sheet in sheets for finding in uncalculated(sheet, source)]
    for sheet in sheets:
        findings += (doubtful_mark(*doubt, source.at(sheet.name)) for doubt in sheet.doubtful_marks)
    if to == "xlsx":
        stem = split_extension(nfc(source.name).rpartition("/")[2])[0]
        names = sheet_names(sheet.name or stem for sheet in sheets)
        with open(scratch, "wb") as out:
            write_xlsx({n: sheet.records for n, sheet in zip(names, sheets, strict=True)}, out)
        return Made([MadeFile(scratch, ".xlsx")], findings)
    files = []
    for number, sheet in enumerate(sheets):
        with open(path := f"{scratch}.{number}", "wb") as out:
            write_csv(sheet.records.columns, out)
        files.append(MadeFile(path, f"_{sheet.name}.csv" if sheets[1:] else ".csv"))
    return Made(files, findings)


def hidden_sheets(names: Iterable[str], source: Source) -> Iterator[Finding]:
    if said := listed(names):
        message = tr(f"Hidden sheets were left out: {said}", f"숨긴 시트는 뺐습니다: {said}")
        yield Finding("table.left_out", "warning", message, source.name)


def uncalculated(sheet: WholeSheet, source: Source) -> Iterator[Finding]:
    if cells := listed(sheet.uncalculated, 10):
        yield Finding(
            "cell.not_number",
            "warning",
            tr(f"Formulas have no saved result: {cells}", f"계산 결과가 없는 수식: {cells}"),
            source.at(sheet.name),
            suggestion=tr("Open it in Excel and save it.", "엑셀에서 열어 다시 저장하세요."),
        )
