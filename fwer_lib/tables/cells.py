"""How a p-value may be written in one cell."""

import math
import re

MISSING = {
    *("", "NA", "N/A", "n/a", "na", "n.a.", "<NA>", "NaN", "nan", "-nan", "NULL", "null", "None"),
    *("#N/A", "#NA", "#NULL!", "#NV", "missing", ".", "-", "--", "---", "–", "—"),
}
NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?"
_MISSING = {word.lower() for word in MISSING}
_VALUE = re.compile(rf"([<≤]?)=?\s*({NUMBER}|[-+]?[iI]nf)\s*[*†]*")


def parse(cell: str) -> tuple[float, bool] | None:
    """The value, NaN if missing, and whether it is an upper bound; None for any other text."""
    cell = cell.strip().lstrip("'").replace("−", "-")
    if match := _VALUE.fullmatch(cell):
        return float(match[2].replace(",", ".")), bool(match[1])
    return (math.nan, False) if cell.lower() in _MISSING else None


def is_value(cell: str) -> bool:
    """Whether the cell is a number or a word for "missing": data, and not a name."""
    return bool(cell.strip()) and parse(cell) is not None
