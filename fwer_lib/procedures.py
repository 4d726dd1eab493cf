"""Adjusted p-values, and the decisions that follow from them.

Each procedure below takes the smallest p-values of a family of m, in any order and with none
missing. The rest of the family counts as 1. What it returns is capped at 1 afterwards.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import digamma, expm1, xlog1py

from ._domain import Array, family_size, floats_or_nan, level, single

METHODS = {
    "bonferroni": "Bonferroni",
    "sidak": "Šidák",
    "holm": "Holm",
    "hochberg": "Hochberg",
    "bh": "Benjamini–Hochberg",
    "by": "Benjamini–Yekutieli",
}


def adjust(p: ArrayLike, method: str, *, m: float | None = None) -> Array:
    """For each p-value, the lowest level α at which `method`, a key of METHODS, rejects it.

    All of `p` is one family, and the result is an array of the same shape and order. A missing
    value gives NaN and does not count as a test. If `p` holds only the smallest p-values, give
    the family's true size as `m`: the unseen ones count as 1, as with `n` in R's p.adjust.
    """
    p, m, missing = _checked(p, method, m)
    if missing:
        adjusted, present = p.copy(), ~np.isnan(p)
        adjusted[present] = _PROCEDURES[method](p[present], m)
    else:
        adjusted = _PROCEDURES[method](p.ravel(), m).reshape(p.shape)
    return np.minimum(adjusted, 1, out=adjusted)


def reject(
    p: ArrayLike, method: str, alpha: float = 0.05, *, m: float | None = None
) -> NDArray[np.bool_]:
    """Which hypotheses `method` rejects: exactly `adjust(p, method, m=m) <= alpha`, but faster."""
    p, m, _ = _checked(p, method, m)
    if not (isinstance(alpha, float) and 0 < alpha < 1):  # the full check outlasts a small family
        alpha = single("alpha", level(alpha))
    # No procedure lowers a p-value, so those above α might as well be 1, and need no sorting.
    flat = p.ravel()
    rejected = flat <= alpha
    (hopeful,) = rejected.nonzero()
    rejected[hopeful] = _PROCEDURES[method](flat[hopeful], m) <= alpha
    return rejected.reshape(p.shape)


def _bonferroni(p: Array, m: float) -> Array:
    return m * p


def _sidak(p: Array, m: float) -> Array:
    adjusted = -expm1(xlog1py(m, -p))  # 1 − (1 − p)^m, without losing a tiny p
    return np.maximum(adjusted, p)  # at m = 1, rounding could leave it just below p


def _holm(p: Array, m: float) -> Array:
    # In the first half of the family the factor m − i + 1 is at least m/2, which lifts any
    # p > 4/m well past 1. So unless most p-values are tiny, only the tiny ones need sorting.
    tiny = np.flatnonzero(p <= 4 / m)
    order = tiny[p[tiny].argsort()] if tiny.size <= m / 2 else p.argsort()
    i = np.arange(1.0, order.size + 1)
    adjusted = np.ones(p.size)
    adjusted[order] = np.maximum.accumulate((m - i + 1) * p[order])
    return adjusted


def _hochberg(p: Array, m: float) -> Array:
    i = np.arange(1.0, p.size + 1)
    return _step_up(p, m - i + 1)


def _bh(p: Array, m: float) -> Array:
    i = np.arange(1.0, p.size + 1)
    return _step_up(p, np.divide(m, i, out=i))  # the factors m / i


def _by(p: Array, m: float) -> Array:
    harmonic = digamma(m + 1) + np.euler_gamma  # 1 + 1/2 + … + 1/m, without m additions
    return max(harmonic, 1) * _bh(p, m)  # at m = 1, rounding must not take it below 1


def _step_up(p: Array, factors: Array) -> Array:
    """Scale the sorted p-values; a rejection then carries with it every smaller p-value."""
    order = p.argsort()
    scaled = p.take(order)
    scaled *= factors
    np.minimum.accumulate(scaled[::-1], out=scaled[::-1])  # from the largest p-value down
    adjusted = factors  # reused, because on millions of p-values each new array costs time
    adjusted[order] = scaled
    return adjusted


_PROCEDURES = {
    "bonferroni": _bonferroni,
    "sidak": _sidak,
    "holm": _holm,
    "hochberg": _hochberg,
    "bh": _bh,
    "by": _by,
}


def _checked(p: ArrayLike, method: str, m: float | None) -> tuple[Array, float, int]:
    """The p-values as floats, the family's size and how many are missing, or a ValueError."""
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}; got {method!r}")
    p = floats_or_nan("p", p)
    seen = int(np.count_nonzero((p >= 0) & (p <= 1)))
    if seen < p.size and (outside := (p < 0) | (p > 1)).any():
        position = ", ".join(map(str, np.argwhere(outside)[0])) or "0"
        raise ValueError(f"p must be in [0, 1], got {p[outside][0]} at position {position}")
    size = float(seen or 1) if m is None else single("m", family_size(m))
    if size < seen:
        raise ValueError(f"m must be at least the number of p-values, {seen}, got m = {m}")
    return p, size, p.size - seen
