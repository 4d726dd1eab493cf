"""The data rows of a table, split by pandas and checked against the header."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from .cells import MISSING
from .layout import SPACES, Layout

if TYPE_CHECKING:
    import pandas as pd

_END = "\x1f"


class _Marked(io.TextIOBase):
    """Text with one more cell, `_END`, on every line.

    pandas pads a short row, and with `usecols` trims a long one, so that a value from the next
    column would pass for a p-value. In such a row `_END` is out of place.
    """

    def __init__(self, text: str, width: int, separator: str) -> None:
        self.text, self.position = text, 0
        self.ending = f"{separator}{_END}\n"
        self.header = separator.join(map(str, range(width + 1))) + "\n"

    def read(self, size: int | None = -1) -> str:
        # A quarter of `size` leaves room for the marks and for UTF-8; pandas asks again.
        start = self.position
        self.position += size // 4 + 1 if size and size > 0 else len(self.text)
        header, self.header = self.header, ""
        return header + self.text[start : self.position].replace("\n", self.ending)


class Rows:
    def __init__(self, text: str, layout: Layout) -> None:
        self.layout = layout
        self.text = _data_lines(text, layout)
        self.width = len(layout.header)
        self.sample = [row for row in islice(layout.rows(self.text), 20) if len(row) == self.width]

    def _chunks(self, positions: list[int], **options: Any) -> Iterator["pd.DataFrame"]:
        """Some columns, a run of rows at a time; `options` go to `pandas.read_csv`."""
        import pandas as pd

        separator = self.layout.separator
        try:
            for chunk in pd.read_csv(
                _Marked(self.text, self.width, separator),
                sep=r"\s+" if separator == SPACES else separator,
                skipinitialspace=self.layout.padded,
                usecols=[*positions, self.width],
                index_col=False,
                chunksize=max(1, 2**19 // self.width),
                low_memory=False,
                **options,
            ):
                ragged = chunk[str(self.width)].to_numpy() != _END
                if ragged.any():
                    raise self._ragged(chunk.index[ragged.argmax()])
                yield chunk
        except pd.errors.ParserError as error:
            raise ValueError(f"The rows cannot be split; is a quote left open? {error}") from None

    def numbers(self, position: int, decimal: str) -> Iterator["pd.Series"]:
        """One column, a run of rows at a time: numbers, or text if the run holds anything else."""
        import pandas as pd

        options = {"decimal": decimal, "na_values": MISSING, "keep_default_na": False}
        if pd.__version__.startswith(("2.", "3.0.")):  # by default these read 0.00…012 as 0
            options["float_precision"] = "round_trip"
        return (chunk[str(position)] for chunk in self._chunks([position], **options))

    def texts(self, positions: list[int]) -> Iterator[list[list[str]]]:
        """Some columns as they were written, a run of rows at a time."""
        mark = self.layout.separator + _END  # also added at a line break inside a quoted cell
        for chunk in self._chunks(positions, dtype=object, na_filter=False):
            yield [[cell.replace(mark, "") for cell in chunk[str(i)].tolist()] for i in positions]

    def _ragged(self, row: int) -> ValueError:
        cells = next(islice(self.layout.rows(self.text), row, None), [])
        return ValueError(
            f"Data row {row + 1} has {len(cells)} cells where the header has {self.width}: "
            f"{self.layout.separator.join(cells)[:200]!r}. Delete it if it is a note. Otherwise "
            "write NA in its empty cells, and quote any cell that holds the separator, such as "
            "a decimal comma in a comma-separated file."
        )


def _data_lines(text: str, layout: Layout) -> str:
    """The lines below the header, without blank rows and comments."""
    if len(layout.header) == 1:  # here a blank line between values is an empty cell
        body = text[layout.start :].rstrip()
        return body and body + "\n"
    empty = rf" \t{layout.separator}"
    # The first lookahead only saves time: it rules out most lines at their first character.
    skippable = re.compile(rf'\n(?= *+[{empty}"#\n])((?:[{empty}]++|"")*+|#[# ].*)(?=\n)')
    pieces, start = [], layout.start
    quotes, counted = 0, start
    for line in skippable.finditer(text, start - 1):
        quotes, counted = quotes + text.count('"', counted, line.start(1)), line.start(1)
        is_data = "#" in line[1] and len(layout.split(line[1])) == len(layout.header)  # "# of men"
        if quotes % 2 == 0 and not is_data:
            pieces.append(text[start : line.start(1)])
            start = counted = line.end() + 1
    return "".join([*pieces, text[start:]])
