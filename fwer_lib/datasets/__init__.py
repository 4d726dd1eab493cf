"""Real data that ships with the course. The credits are in README.md, beside the files."""

import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._domain import Array

_FOLDER = Path(__file__).parent


class Khan(NamedTuple):
    expression: Array
    """83 samples × 2,308 genes."""
    classes: NDArray[np.int64]
    """Each sample's tumour type, 1 to 4."""
    genes: NDArray[np.str_]
    """The column names, G0001 to G2308: positions, not gene symbols."""


def khan() -> Khan:
    """Gene expression in four types of tumour (Khan et al. 2001, Nature Medicine 7:673)."""
    with gzip.open(_FOLDER / "khan_matrix.csv.gz", "rt", encoding="utf-8") as file:
        header = file.readline().strip().split(",")
        table = np.loadtxt(file, delimiter=",")
    return Khan(table[:, 1:], table[:, 0].astype(np.int64), np.array(header[1:]))


def bh1995() -> Array:
    """The 15 p-values of Benjamini and Hochberg (1995, JRSS B 57:289), smallest first."""
    return np.loadtxt(_FOLDER / "bh1995_p.csv", delimiter=",", skiprows=1, usecols=1)
