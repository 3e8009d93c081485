"""Reading tables from files."""

from coach.sheets.cells import Cell, Mark, Order, is_missing, read_dates, read_numbers, read_time, unaccented
from coach.sheets.describing import describe
from coach.sheets.files import read_sheets
from coach.sheets.json_records import read_records
from coach.sheets.packing import Value
from coach.sheets.sheet import Row, Sheet
from coach.sheets.tables import Table

__all__ = [
    "Cell",
    "Mark",
    "Order",
    "Row",
    "Sheet",
    "Table",
    "Value",
    "describe",
    "is_missing",
    "read_dates",
    "read_numbers",
    "read_records",
    "read_sheets",
    "read_time",
    "unaccented",
]
