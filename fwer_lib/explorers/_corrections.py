"""The corrections that the explorers of chapters 8 and 9 compare."""

from collections.abc import Iterable

import numpy as np

from .._domain import Array
from ..procedures import adjust

NAMES = ["none", "Bonf.", "Holm", "BH"]
METHODS = {"bonferroni": "Bonferroni", "holm": "Holm", "bh": "BH"}


def corrected(p: Array) -> Array:
    """One row for each of NAMES: the raw p-values, then the adjusted ones."""
    return np.array([p, *(adjust(p, method) for method in METHODS)])


def listed(values: Iterable[object]) -> str:
    """One value for each of NAMES, and for max-T if there is a fifth."""
    phrases = ["uncorrected", *(f"by {name}" for name in [*METHODS.values(), "max-T"])]
    return ", ".join(f"{value} {phrase}" for value, phrase in zip(values, phrases, strict=False))
