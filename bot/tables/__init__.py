"""A table, its log and its clocks, and saving them. Every feature builds on this."""

from bot.tables.change import Report, TableChange
from bot.tables.history import Entry, History
from bot.tables.store import TableStore
from bot.tables.table import Caller, Person, Seat, Table

__all__ = [
    "Caller",
    "Entry",
    "History",
    "Person",
    "Report",
    "Seat",
    "Table",
    "TableChange",
    "TableStore",
]
