"""From a path or an upload to text, within the size limit."""

import csv
import gzip
import io
import os
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

MAX_BYTES = 3 * 10**9  # ten million rows of 300 bytes; PLINK writes about 100
_SAVE_AS = "Save the table as CSV or .xlsx, and read that."


def sheets(source: Source) -> dict[str, str]:
    """The text of each sheet by name, with every line ending in \\n. A text file is one sheet."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        _check_size(path.stat().st_size)
        data = path.read_bytes()
    else:
        data = (
            bytes(source) if isinstance(source, bytes | bytearray | memoryview) else source.read()
        )
        _check_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"This is an old .xls workbook, or one with a password. {_SAVE_AS}")

    from bs4 import UnicodeDammit

    text = data and UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    del data
    if not text:
        return {}
    if "\0" in text:
        raise ValueError(f"This file is not a text table. {_SAVE_AS}")
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    return {"": text if text.endswith("\n") else text + "\n"}


def _check_size(size: int, doubt: str = "") -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The table is over the limit of {MAX_BYTES / 1e9:g} GB, counted after "
            f"decompression{doubt}. Keep only the names and the p-values, and read that."
        )


def _gunzip(data: bytes) -> bytes:
    # The trailer states the size, but only of the last member and modulo 4 GiB: count as well.
    _check_size(int.from_bytes(data[-4:], "little"), " (or the gzip file is cut short)")
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            while block := stream.read(2**20):
                _check_size(unpacked.tell() + len(block))
                unpacked.write(block)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError("The gzip file is damaged or cut short. Fetch it again.") from error
    return unpacked.getvalue()


def _workbook(data: bytes) -> dict[str, str]:
    import openpyxl

    try:
        _check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        grids = {}
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # some programs state too few rows
            grids[sheet.title] = list(sheet.values)
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError) as error:
        raise ValueError(f"This zip file is not a readable .xlsx workbook. {_SAVE_AS}") from error
    return {title: _tabbed(grid) for title, grid in grids.items()}


def _tabbed(grid: list[tuple[object, ...]]) -> str:
    while grid and all(cell is None for cell in grid[-1]):
        grid.pop()
    width = max(map(len, grid), default=0)
    _check_size(width * len(grid))  # one far-off cell pads every row
    text = io.StringIO(newline=None)
    csv.writer(text, "excel-tab").writerows([*row, *[None] * (width - len(row))] for row in grid)
    return text.getvalue()
