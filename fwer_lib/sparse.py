"""Sparse signals: a share m^(−s) of the features has mean √(2 r log m)."""

import numpy as np
from numpy.typing import ArrayLike

from ._domain import Array, Floats, plain, within
from .family import threshold
from .gaussian import tail


def maximum_boundary(s: ArrayLike) -> Floats:
    """The r above which the largest score detects the signals, as m → ∞."""
    return plain((1 - np.sqrt(1 - within("s", s, 0.5, 1))) ** 2)


def detection_boundary(s: ArrayLike) -> Floats:
    """The r below which no test detects the signals, as m → ∞."""
    s = within("s", s, 0.5, 1)
    return plain(np.where(s <= 0.75, s - 0.5, maximum_boundary(s)))


def signals(m: int, s: float, r: float) -> tuple[int, float]:
    """How many of the m features are signals, and their mean μ."""
    return round(m ** (1 - s)), threshold(m, 2 * r)


def simulate_p_values(m: int, count: int, mu: float, rng: np.random.Generator) -> Array:
    """One experiment's m p-values, of which the first `count` come from signals."""
    return np.r_[tail(rng.normal(mu, size=count)), rng.uniform(size=m - count)]


def higher_criticism(p: ArrayLike) -> float:
    """Donoho and Jin's HC⁺: the largest standardised excess of small p-values above 1/m."""
    p = np.sort(within("p", p, 0, 1), axis=None)
    m = len(p)
    half = p[: m // 2]
    kept = (half > 1 / m) & (half < 1)
    share, half = (np.flatnonzero(kept) + 1) / m, half[kept]
    return float(np.max(np.sqrt(m) * (share - half) / np.sqrt(half * (1 - half)), initial=-np.inf))
