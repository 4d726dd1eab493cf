"""Many tests: the threshold, the expected count and the family-wise error rate."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_ndtr, ndtri, ndtri_exp

from ._domain import Array, Floats, family_size, level, plain, within
from .gaussian import density, log_tail, tail

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)
_NORMAL_CUTS = np.array([-7, -4, -2, 0, 2, 4, 7])
_GUMBEL_CUTS = np.array([-3.2, -2, -1, 0, 1.5, 4, 8, 14, 24, 40, 70, 120])


def threshold(m: ArrayLike, beta: ArrayLike = 2) -> Floats:
    """√(β log m)."""
    return plain(np.sqrt(within("beta", beta, 0, ends="[)") * np.log(family_size(m))))


def expected_count(t: ArrayLike, m: ArrayLike) -> Floats:
    """E[C] = m Q(t), the mean number of m null scores that reach t."""
    # In logs, because Q(t) can underflow where m Q(t) does not.
    return plain(np.exp(np.log(family_size(m)) + log_tail(t)))


def fwer(t: ArrayLike, m: ArrayLike, rho: ArrayLike = 0) -> Floats:
    """The chance that any of m null scores reaches t, when each pair has correlation ρ."""
    t, m, rho = np.broadcast_arrays(within("t", t), family_size(m), within("rho", rho, 0, 1))
    # At ρ = 1 the m scores are one score.
    rate = np.array(_independent(t, np.where(rho == 1, 1, m)))
    partly = (rho > 0) & (rho < 1) & np.isfinite(t)
    if partly.any():
        rate[partly] = _correlated(t[partly, None], m[partly, None], rho[partly, None])
    return plain(rate)


def threshold_for_fwer(alpha: ArrayLike, m: ArrayLike, rho: ArrayLike = 0) -> Floats:
    """The t at which `fwer(t, m, rho)` equals α. For ρ = 0 this is Šidák's threshold."""
    solve = np.vectorize(_solve, otypes=[float])
    alpha, m, rho = np.broadcast_arrays(level(alpha), family_size(m), within("rho", rho, 0, 1))
    t = np.array(_max_quantile(np.log(-np.log1p(-alpha)), m))
    correlated = rho > 0
    t[correlated] = solve(alpha[correlated], m[correlated], rho[correlated], t[correlated])
    return plain(t)


def max_density(x: ArrayLike, m: ArrayLike) -> Floats:
    """m φ(x) Φ(x)^(m − 1), the density of the largest of m independent null scores."""
    x, m = within("x", x), family_size(m)
    with np.errstate(over="ignore"):
        return plain(np.exp(np.log(m) - x**2 / 2 + (m - 1) * log_ndtr(x)) / np.sqrt(2 * np.pi))


def _independent(t: Array, m: Array) -> Array:
    """1 − Φ(t)^m, written as 1 − exp(−m h) with h = −log Φ(t)."""
    with np.errstate(divide="ignore", over="ignore"):
        # Past t = 8, h equals Q(t) to the last digit, and only its log is sure to fit a float.
        log_h = np.where(t > 8, log_ndtr(-t), np.log(-log_ndtr(t)))
        return -np.expm1(-np.exp(np.log(m) + log_h))


def _max_quantile(log_mh: Array, m: Array) -> Array:
    """The t at which log(m h) takes the given value: the inverse of `_independent`."""
    log_h = log_mh - np.log(m)
    return np.where(log_h < -36, -ndtri_exp(np.minimum(log_h, -36)), ndtri_exp(-np.exp(log_h)))


def _correlated(t: Array, m: Array, rho: Array) -> Array:
    """Average the independent FWER over z, where each score is √ρ z + √(1 − ρ) ε.

    The integrand is a bell times a near step, and either may be far narrower than the other.
    So the z axis is cut wherever one of them bends, and each piece gets a Gauss–Legendre rule.
    """
    shared, own = np.sqrt(rho), np.sqrt(1 - rho)
    step = (t - own * _max_quantile(-_GUMBEL_CUTS, m)) / shared
    bell = np.broadcast_to(_NORMAL_CUTS, (len(t), len(_NORMAL_CUTS)))
    # Where false positives are rare, they come from z near √ρ t.
    rare = shared * t + own * _NORMAL_CUTS
    # Beyond the top of the step a false positive is certain, which contributes Q(top).
    top = np.clip(step[:, :1], -40, 40)
    cuts = np.sort(np.clip(np.hstack([step, bell, rare]), -40, top))
    half = np.diff(cuts)[..., None] / 2
    z = cuts[:, :-1, None] + half * (1 + _NODES)
    given_z = _independent((t[..., None] - shared[..., None] * z) / own[..., None], m[..., None])
    return np.minimum((half * _WEIGHTS * density(z) * given_z).sum((1, 2)) + tail(top[:, 0]), 1)


def _solve(alpha: float, m: float, rho: float, independent: float) -> float:
    from scipy.optimize import brentq  # slow to import, and most chapters never need it

    # The answer lies between the thresholds for one test and for m independent ones.
    return brentq(lambda t: fwer(t, m, rho) / alpha - 1, -ndtri(alpha) - 1, independent + 1)
