"""Find the header row. It gives the separator too, where a general sniffer would guess."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from .cells import is_value
from .columns import identifier, kind, labels

SPACES = " "  # as a separator: any run of spaces and tabs
_SEPARATORS = ("\t", ";", ",", SPACES)
_LINES_SEARCHED = 1000
# One line, or several where a quoted cell holds line breaks.
_LINE = re.compile(r'(?:[^\n"]++|(?<![^\s,;])"(?:[^"]++|"")*+"|")*+\n')
_DECIMAL_COMMA = re.compile(r"(?<![\w.])\d+,\d+(?![\d.])")


@dataclass(frozen=True)
class Layout:
    header: list[str]
    separator: str
    start: int  # where the data begin in the text
    padded: bool = False  # a space follows each separator
    confirmed: bool = False  # a value stands below the header

    def split(self, line: str) -> list[str]:
        aligned = self.separator == SPACES
        line = line.replace("\t", " ").strip() if aligned else line
        reader = csv.reader([line], delimiter=self.separator, skipinitialspace=self.padded)
        try:
            return next(reader)
        except csv.Error:  # the quotes make no sense with this separator
            return [line]

    def rows(self, text: str) -> Iterator[list[str]]:
        return (self.split(line[0]) for line in _LINE.finditer(text))


def find_layout(text: str, column: str | None) -> Layout | None:
    """Prefer a header that names p-values; then a bare column; then any header, to choose from."""

    def names_p(cells: list[str]) -> list[int]:
        asked = labels(cells) if column else cells
        return [
            i
            for i, cell in enumerate(cells)
            if kind(cell) or (column and column in (cell, asked[i]))
        ]

    def names_anything(cells: list[str]) -> list[int]:
        return [] if any(map(is_value, cells)) else [i for i, cell in enumerate(cells) if cell]

    named = _search(text, names_p)
    if named and named.confirmed:
        return named
    other = _bare_column(text) or _search(text, names_anything)
    return other if other and other.confirmed else named


def _search(text: str, wanted: Callable[[list[str]], list[int]]) -> Layout | None:
    """The last line with a wanted name before a value appears under it.

    A title may mention p too, but the header replaces it before any value confirms it.
    """
    candidates: list[tuple[Layout, list[int]]] = []
    for line in islice(_LINE.finditer(text), _LINES_SEARCHED):
        for layout, positions in candidates:
            if confirmed := _confirm(layout, positions, line[0], text):
                return confirmed
        found = [(each, at) for each in _readings(line) if (at := wanted(each.header))]
        # A repeated header must not replace the first: the rows between them would be lost.
        if found and (not candidates or found[0][0].header != candidates[0][0].header):
            candidates = found
    return candidates[0][0] if candidates else None


def _readings(line: re.Match[str]) -> list[Layout]:
    """The line as a header under each separator, those that do split it first."""
    readings = []
    for separator in _SEPARATORS:
        padded = 0 < line[0].count(separator) == line[0].count(separator + " ")
        layout = Layout([], separator, line.end(), padded or separator == SPACES)
        readings.append(replace(layout, header=layout.split(line[0])))
    if "  " in line[0].strip():  # aligned names may hold single spaces, as "p value" does
        readings.append(replace(readings[-1], header=re.split(r"\s{2,}", line[0].strip())))
    return sorted(readings, key=lambda layout: len(layout.header) == 1)


def _confirm(layout: Layout, positions: list[int], line: str, text: str) -> Layout | None:
    """The layout, with a name for every cell, if `line` has a value at one of the positions."""
    cells, header, separator = layout.split(line), layout.header, layout.separator
    if len(cells) == len(header) + 1:
        if len(header) == 1 and not text.startswith(line, layout.start):
            return None  # a title, with the header in between
        if not cells[-1].strip() and _all_end_with(separator, text, layout.start):
            header = [*header, ""]
        elif _starts_with_row_name(layout, cells, line):
            header, positions = ["", *header], [i + 1 for i in positions]
    if len(cells) == len(header) and any(is_value(cells[i]) for i in positions):
        return replace(layout, header=header, confirmed=True)
    return None


def _starts_with_row_name(layout: Layout, cells: list[str], line: str) -> bool:
    """R writes a header one name short. A decimal comma or an unnamed last column looks alike."""
    if layout.separator == "," and _DECIMAL_COMMA.search(line):
        return False
    return not (identifier(layout.header) == 0 and is_value(cells[1]) and not cells[1].isdigit())


def _all_end_with(separator: str, text: str, start: int) -> bool:
    return not re.compile(rf"[^{separator}\n]\n").search(text, start)


def _bare_column(text: str) -> Layout | None:
    first = re.match(r'(?:\s|#[# ].*\n)*+(?="?(.*?)"?\n)', text)
    return (
        Layout(["p"], "\t", first.end(), confirmed=True) if first and is_value(first[1]) else None
    )
