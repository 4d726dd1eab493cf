"""One test: the Gaussian tail Q(t), its bounds, and power."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_ndtr, ndtr

from ._domain import Floats, plain, within


def density(x: ArrayLike) -> Floats:
    """φ(x), the standard normal density."""
    return plain(np.exp(-(within("x", x) ** 2) / 2) / np.sqrt(2 * np.pi))


def tail(t: ArrayLike) -> Floats:
    """Q(t), the chance that a null score reaches t."""
    # Φ(−t) keeps its digits where 1 − Φ(t) rounds to 0.
    return plain(ndtr(-within("t", t)))


def log_tail(t: ArrayLike) -> Floats:
    """log Q(t), which stays finite after Q(t) itself has underflowed."""
    return plain(log_ndtr(-within("t", t)))


def tail_upper_bound(t: ArrayLike) -> Floats:
    """½ exp(−t²/2), which is at least Q(t) for t ≥ 0."""
    t = within("t", t, 0)
    return plain(np.exp(-(t**2) / 2) / 2)


def tail_lower_bound(t: ArrayLike) -> Floats:
    """(1 − 1/t²) φ(t)/t, which is at most Q(t) for t > 0, and positive only for t > 1."""
    t = within("t", t, 0, ends="(]")
    return plain((1 - 1 / t**2) * density(t) / t)


def power(t: ArrayLike, mu: ArrayLike) -> Floats:
    """Q(t − μ), the chance that a signal of strength μ ≥ 0 reaches t."""
    return tail(within("t", t) - within("mu", mu, 0, ends="[)"))
