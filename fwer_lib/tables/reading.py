"""Read the raw p-values of a results file."""

import warnings
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._domain import Array
from .cells import is_value, parse
from .columns import ColumnError, Kind, choose, identifier, is_log10, kind, labels, says_minus
from .layout import find_layout
from .rows import Rows
from .source import Source, sheets

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    p: Array  # one entry a data row, NaN where missing
    column: str  # the one that was read
    columns: list[str]  # all of them, each a valid `column=`
    bounds: int  # how many values such as <0.001 were read as 0.001
    log10: bool  # the column held ±log10 p; `p` is already converted
    decimal: str = field(repr=False)
    rows: Rows = field(repr=False)

    @cached_property
    def names(self) -> NDArray[np.object_]:
        """A label for each row: its identifier, or else "row 1", "row 2", …"""
        position = identifier(self.rows.layout.header)
        if position is None:
            sample = enumerate(zip(*self.rows.sample, strict=True))
            words = (
                i for i, cells in sample if len({c for c in cells if not parse(c)}) == len(cells)
            )
            position = next(words, None)
        cells = [""] * len(self.p)
        if position is not None:
            cells = [cell.strip() for (run,) in self.rows.texts([position]) for cell in run]
        names = [f"row {i}" if cell in ("", ".") else cell for i, cell in enumerate(cells, 1)]
        return np.array(names, dtype=object)


def read_p_values(path: Source, column: str | None = None) -> "pd.Series":
    """The raw p-values in a results file: one entry a data row, NaN where missing.

    `column` names the column to read, where its name alone does not settle that.
    """
    import pandas as pd

    table = read_table(path, column)
    if table.bounds:
        warnings.warn(
            f"Column {table.column!r}: {table.bounds:,} of the values are bounds such as <0.001. "
            "Each was read as the bound itself, which is conservative.",
            stacklevel=2,
        )
    return pd.Series(table.p, name=table.column, copy=False)


def read_table(source: Source, column: str | None = None) -> Table:
    """As `read_p_values`, from a path, bytes or a binary file, keeping the rest of the table."""
    rows = _find_rows(source, column)
    position = choose(rows.layout.header, column)
    columns = labels(rows.layout.header)
    name = columns[position]
    if not rows.text:
        raise ValueError("The table is empty: there are no rows below its header.")
    log10 = is_log10(name, columns)
    commas = any("," in row[position] and is_value(row[position]) for row in rows.sample)
    decimal = "," if commas and rows.layout.separator != "," else "."

    def refuse(row: int, value: object, advice: str) -> ColumnError:
        problem = f"Column {name!r}, data row {row + 1}: {value!r} {advice}"
        return ColumnError(f"{problem}, or choose another column with column=.", columns)

    runs, bounds = [], 0
    for chunk in rows.numbers(position, decimal):
        run = chunk.to_numpy()
        if run.dtype.kind not in "fiu":
            run = run.astype(object)
            for i, cell in enumerate(map(str, run.tolist())):
                value = parse(cell)
                if value is None or (log10 and value[1]):
                    raise refuse(chunk.index[i], cell, _NOT_A_NUMBER)
                run[i] = value[0]
                bounds += value[1]
        runs.append(run.astype(float))
    values = p = np.concatenate(runs)

    if log10:
        # REGENIE and PLINK 2 leave the minus out of the name. Since p ≤ 1, the sign tells.
        minus = says_minus(name) or (values > 0).sum() >= (values < 0).sum()
        p, bad = 10.0 ** -np.abs(values), values < 0 if minus else values > 0
    else:
        bad = (values < 0) | (values > 1)
    if bad.any():
        row = int(bad.argmax())
        raise refuse(row, float(values[row]), "means a p-value outside [0, 1]. Correct it")
    return Table(p, name, columns, bounds, log10, decimal, rows)


_NOT_A_NUMBER = (
    "is not a p-value, and dropping the row would shrink m. Write the number (1 if it is known "
    "only to be not significant, NA if no test was made), delete the row if it is not a result"
)


def _find_rows(source: Source, column: str | None) -> Rows:
    """The rows of the only sheet that could be meant."""
    texts = {title: text for title, text in sheets(source).items() if text and not text.isspace()}
    if not texts:
        raise ValueError("The file is empty.")
    found = {
        title: layout for title, text in texts.items() if (layout := find_layout(text, column))
    }
    if not found:
        raise ValueError(
            "No header row with numbers below it was found. Put the columns' names, such as "
            "gene and p, on the line above the data, separated as the data are."
        )
    if len(found) > 1:
        found = {
            title: layout
            for title, layout in found.items()
            if layout.confirmed and _offers(layout.header, column)
        } or found
    if len(found) > 1:
        raise ColumnError(
            f"The p-values could be on any of the sheets {', '.join(map(repr, found))}. Save one "
            "sheet as its own file, or choose with column= a column that only one sheet has.",
            list(
                dict.fromkeys(name for layout in found.values() for name in labels(layout.header))
            ),
        )
    ((title, layout),) = found.items()
    return Rows(texts[title], layout)


def _offers(header: list[str], column: str | None) -> bool:
    if column is not None:
        return column in labels(header)
    return any(kind(name) in (Kind.RAW, Kind.POSSIBLE) for name in header)
