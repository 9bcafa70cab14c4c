"""One reader for tables of records. Importing it does not import polars."""

from sayso.documents.tables.model import DataTable
from sayso.documents.tables.reader import read_table, read_tables

__all__ = ["DataTable", "read_table", "read_tables"]
