"""A researcher's results file: read its p-values, and save it with adjusted ones added."""

from .columns import ColumnError
from .reading import Table, read_p_values, read_table
from .saving import save_table
from .source import MAX_BYTES

__all__ = ["MAX_BYTES", "ColumnError", "Table", "read_p_values", "read_table", "save_table"]
