"""Sparse signals: each feature has a chance m^(−s) of having the mean √(2 r log m)."""

import numpy as np
from numpy.typing import ArrayLike

from ._domain import Array, Floats, plain, within
from .gaussian import tail


def maximum_boundary(s: ArrayLike) -> Floats:
    """The r above which the largest score detects the signals, as m → ∞."""
    return plain((1 - np.sqrt(1 - within("s", s, 0.5, 1))) ** 2)


def detection_boundary(s: ArrayLike) -> Floats:
    """The r below which no test detects the signals, as m → ∞."""
    s = within("s", s, 0.5, 1)
    return plain(np.where(s <= 0.75, s - 0.5, maximum_boundary(s)))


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
