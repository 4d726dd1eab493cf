"""Westfall and Young's single-step max-T, which learns the dependence from the data."""

import sys
from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._domain import Array, Seed, floats_or_nan, repetitions

MAX_PERMUTATIONS = 10**7  # 80 MB of maxima; nothing else grows with the permutations
_BATCH_CELLS = 2**21  # 16 MB of work at a time
_QUIET_SECONDS = 2.0
_TIE = 1e-10  # correlations this close differ only by rounding


class MaxT(NamedTuple):
    statistic: Array
    """Each feature's t: the group whose label sorts first, minus the other."""
    pvalue: Array
    """Each feature's adjusted p-value: (1 + the maxima that reach its |t|) / (permutations + 1)."""
    maxima: Array
    """Each permutation's largest |t|, rounded up a little so that a tie reaches its |t|."""


def max_t(
    data: ArrayLike, groups: ArrayLike, *, permutations: int = 9999, rng: Seed = None
) -> MaxT:
    """Compare two groups on every feature by a pooled two-sided t-test, controlling the FWER.

    `data` is samples × features, and `groups` labels its rows in order. A constant feature gets
    NaN; one that is constant only within each group gets t = ±inf. A run that takes more than
    two seconds shows its progress on stderr.
    """
    x = _checked_data(data)
    first = _in_first_group(groups, len(x))
    permutations = repetitions("permutations", permutations, MAX_PERMUTATIONS)

    # t ignores a feature's offset and unit. Removing both keeps the sums accurate.
    x = x - x[0]
    spread = np.abs(x).max(axis=0)
    varies = spread > 0
    x = x[:, varies] / spread[varies]

    statistic, pvalue = np.full((2, varies.size), np.nan)
    statistic[varies] = _pooled_t(x[first], x[~first])
    maxima = _permuted_maxima(x, first, permutations, np.random.default_rng(rng))
    reached = permutations - np.searchsorted(np.sort(maxima), np.abs(statistic[varies]))
    pvalue[varies] = (1 + reached) / (permutations + 1)
    return MaxT(statistic, pvalue, maxima)


def _pooled_t(a: Array, b: Array) -> Array:
    variance = (len(a) * a.var(axis=0) + len(b) * b.var(axis=0)) / (len(a) + len(b) - 2)
    with np.errstate(divide="ignore"):
        return (a.mean(axis=0) - b.mean(axis=0)) / np.sqrt(variance * (1 / len(a) + 1 / len(b)))


def _permuted_maxima(
    x: Array, first: NDArray[np.bool_], permutations: int, rng: np.random.Generator
) -> Array:
    """The largest |t| under each shuffle of the labels.

    If r is a feature's correlation with the labels, t = r √((n − 2) / (1 − r²)). So the largest
    |r| gives the largest |t|, and one matrix product gives r for many shuffles at once.
    """
    features, labels = _standardized(x), _standardized(first.astype(float))
    maxima = np.empty(permutations)
    for start, stop in _batches(permutations, size=max(16, _BATCH_CELLS // max(x.shape))):
        correlations = rng.permuted(np.tile(labels, (stop - start, 1)), axis=1) @ features
        largest = np.abs(correlations, out=correlations).max(axis=1, initial=0)
        r = np.minimum(largest + _TIE, 1)
        with np.errstate(divide="ignore"):
            maxima[start:stop] = r * np.sqrt((len(x) - 2) / (1 - r**2))
    return maxima


def _standardized(x: Array) -> Array:
    """Columns of mean 0 and length 1, whose dot products are correlations."""
    centred = x - x.mean(axis=0)
    return centred / np.linalg.norm(centred, axis=0)


def _batches(total: int, size: int) -> Iterator[tuple[int, int]]:
    """The start and stop of each batch, with a progress line once the run proves long."""
    due, shown = monotonic() + _QUIET_SECONDS, False
    for start in range(0, total, size):
        if monotonic() >= due:
            print(f"\rmax_t: {start:,} of {total:,}", end="", file=sys.stderr, flush=True)
            due, shown = monotonic() + 0.5, True
        yield start, min(start + size, total)
    if shown:
        print(f"\rmax_t: {total:,} of {total:,} permutations done", file=sys.stderr)


def _checked_data(data: ArrayLike) -> Array:
    x = floats_or_nan("data", data)
    if x.ndim != 2:
        raise ValueError(f"data must be a table of samples × features, got shape {x.shape}")
    if not np.isfinite(x).all():
        row, column = np.argwhere(~np.isfinite(x))[0]
        fault = "a missing" if np.isnan(x[row, column]) else "an infinite"
        raise ValueError(f"data has {fault} value at row {row}, column {column}")
    return x


def _in_first_group(groups: ArrayLike, samples: int) -> NDArray[np.bool_]:
    labels = np.asarray(groups, dtype=object)  # or a NaN among strings would become "nan"
    if labels.shape != (samples,):
        raise ValueError(
            f"groups must hold one label for each of the {samples} rows of data "
            f"(samples × features), got shape {labels.shape}"
        )
    for position, label in enumerate(labels):
        if not isinstance(label, str) and str(label) in ("nan", "None", "<NA>", "NaT"):
            raise ValueError(f"groups has a missing label at position {position}")
    try:
        names = sorted(set(labels))
    except TypeError as error:
        raise ValueError(f"groups must hold labels of one kind: {error}") from None
    if len(names) != 2:
        raise ValueError(f"groups must name exactly two groups, got {len(names)}")
    for name in names:
        if np.count_nonzero(labels == name) < 2:
            raise ValueError(f"group {name!r} has only one sample; each group needs at least two")
    return labels == names[0]
