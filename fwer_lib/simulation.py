"""Simulations of m null scores, at a cost that does not grow with m."""

import numpy as np
from scipy.special import ndtri_exp

from ._domain import Array, Seed, family_size, repetitions, single, within
from .family import expected_count
from .gaussian import tail

MAX_TRIALS = 10**8


def simulate_max(m: float, trials: int, *, rho: float = 0, rng: Seed = None) -> Array:
    """The largest of m null scores with pairwise correlation ρ, once for each trial."""
    m, rho = single("m", family_size(m)), single("rho", within("rho", rho, 0, 1))
    trials = repetitions("trials", trials, MAX_TRIALS)
    rng = np.random.default_rng(rng)
    # The maximum is Φ⁻¹(U^(1/m)), and −log U is exponential.
    largest = ndtri_exp(-rng.standard_exponential(trials) / m)
    if rho == 0:
        return largest
    return np.sqrt(rho) * rng.standard_normal(trials) + np.sqrt(1 - rho) * largest


def simulate_largest(m: float, k: int, *, rng: Seed = None) -> Array:
    """The k largest of m independent null scores in one experiment, largest first."""
    m = single("m", family_size(m))
    k = repetitions("k", k, min(int(m), MAX_TRIALS))
    # Each is the maximum of the scores that remain, given that they lie below the last.
    steps = np.random.default_rng(rng).standard_exponential(k) / (m - np.arange(k))
    return ndtri_exp(-np.cumsum(steps))


def simulate_count(t: float, m: float, trials: int, *, rng: Seed = None) -> Array:
    """How many of m independent null scores reach t, once for each trial, as floats."""
    t, m = single("t", within("t", t)), single("m", family_size(m))
    if not m.is_integer():
        raise ValueError(f"m must be a whole number to count scores, got m = {m}")
    trials = repetitions("trials", trials, MAX_TRIALS)
    rng = np.random.default_rng(rng)
    if t < 0:
        return m - simulate_count(-t, m, trials, rng=rng)
    # C is binomial, but NumPy's samplers drift at huge arguments. Each limit takes over
    # only where its distribution function is within 1e-4 of the binomial's.
    chance, mean = tail(t), expected_count(t, m)
    variance = mean * (1 - chance)
    if variance > 1e7:
        return np.round(rng.normal(mean, np.sqrt(variance), trials))
    if chance < 1e-6:
        return np.minimum(rng.poisson(mean, trials), m)
    return rng.binomial(int(m), chance, trials).astype(float)
