"""Save a table as CSV, with a column of adjusted p-values added."""

import csv
import os
import re
from itertools import count, islice
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .cells import NUMBER
from .reading import Table

# A lone + or - is a strand or a missing value; a spreadsheet leaves it alone.
_FORMULA = re.compile(rf"(?!\s*(?:{NUMBER}%?|[-+])\s*\Z)(?:\s*[-+=@]|[\t\r])")


def save_table(table: Table, adjusted: ArrayLike, name: str, path: str | os.PathLike[str]) -> str:
    """Write every column and data row as it was read, then `adjusted` in a column called `name`.

    Returns that column's name, which is numbered if the table has one like it already.
    Raises FileExistsError rather than replace a file.
    """
    values = np.asarray(adjusted, dtype=float)
    if values.shape != table.p.shape:
        raise ValueError(f"adjusted must have shape {table.p.shape}, got {values.shape}")
    layout = table.rows.layout
    taken = {each.strip().lstrip("'") for each in layout.header}
    name = next(new for i in count(1) if (new := name if i == 1 else f"{name}_{i}") not in taken)
    # Where Excel writes decimal commas or semicolons, it also expects semicolons.
    separator = ";" if table.decimal == "," or layout.separator == ";" else ","
    added = (
        "NA" if np.isnan(x) else str(x).replace(".", table.decimal) for x in map(float, values)
    )

    target = Path(path).expanduser()
    file = target.open("x", encoding="utf-8-sig", newline="")  # Excel needs the byte-order mark
    try:
        with file:
            writer = csv.writer(file, delimiter=separator)
            writer.writerow(_as_text([*layout.header, name]))
            for run in table.rows.texts(list(range(table.rows.width))):
                writer.writerows(zip(*map(_as_text, run), islice(added, len(run[0])), strict=True))
    except BaseException:
        target.unlink()
        raise
    return name


def _as_text(cells: list[str]) -> list[str]:
    return ["'" + cell if _FORMULA.match(cell) else cell for cell in cells]
