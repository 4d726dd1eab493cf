"""The checks for chapters 7 to 11. The exercises themselves are in the notebooks."""

import numpy as np
from scipy.special import ndtri

from ..family import expected_count, fwer, threshold, threshold_for_fwer
from ..gaussian import power
from ..procedures import reject
from .core import threshold_by_log10, two_sided_fwer
from .kinds import LOG10, MEAN_FOR_FWER, TWO_SIDED, UNDERFLOW, Choice, Function, Number

_signal_power = float(power(threshold(1e6), threshold(1e6, 0.4)))

EXERCISES: dict[str, Choice | Number | Function] = {
    "7.1": Choice(
        "c",
        {
            "a": "The maximum moves up, but out there the tail falls more steeply.",
            "b": "That holds for a (M − b). Undo the magnification by a.",
        },
    ),
    "7.2": Function(
        lambda m: threshold_for_fwer(0.5, m),
        [(10,), (1000,), (1e20,), (1e300,)],
        {
            UNDERFLOW: lambda m: ndtri(0.5 ** (1 / m)),
            MEAN_FOR_FWER: lambda m: -ndtri(0.5 / m),
            "That is √(2 log m), and most maxima lie below it.": threshold,
        },
    ),
    "8.1": Choice(
        "b",
        {
            "a": "With no signals every discovery is false, so the FDR is the FWER.",
            "c": "BH uses its whole allowance when every feature is null.",
        },
    ),
    "8.2": Function(
        lambda p, alpha: reject(p, "holm", alpha).sum(),
        [
            ([0.001, 0.016, 0.3, 0.6], 0.05),
            ([0.005, 0.02, 0.021, 0.04], 0.05),
            ([0.5, 0.02, 0.04, 0.001], 0.1),
            ([0.125, 0.25], 0.25),
            ([0.02, 0.9], 0.05),
            ([0.02, 0.021, 0.9], 0.05),
        ],
        {
            "The rank i starts at 1, but Python counts from 0.": lambda p, alpha: reject(
                p, "holm", alpha, m=len(p) + 1
            ).sum(),
            "That is Bonferroni: Holm's bar eases at each step.": lambda p, alpha: reject(
                p, "bonferroni", alpha
            ).sum(),
            "That is Hochberg: Holm stops at the first failure.": lambda p, alpha: reject(
                p, "hochberg", alpha
            ).sum(),
            "That counts every p-value under the line: Holm stops at the first failure.": (
                lambda p, alpha: np.sum(np.sort(p) <= alpha / np.arange(len(p), 0, -1))
            ),
        },
    ),
    "8.3": Number(
        4,
        {
            "That stops at the first failure. BH looks for the last success.": 1,
            "Three are under the line, but BH rejects all up to the last of them.": 3,
            "That is the uncorrected count.": 5,
        },
    ),
    "9.1": Choice(
        "c",
        {
            "a": "False positives come less often, yet their mean count is unchanged.",
            "b": "E[C] stays the same, but that mean includes the experiments with none.",
        },
    ),
    "9.2": Number(
        fwer(3, 50),
        {
            MEAN_FOR_FWER: expected_count(3, 1000),
            MEAN_FOR_FWER + " They are close here.": expected_count(3, 50),
            TWO_SIDED: two_sided_fwer(3, 50),
            "That treats the copies as independent.": fwer(3, 1000),
        },
    ),
    "9.3": Function(
        lambda t, maxima: (1 + np.sum(maxima >= abs(t))) / (len(maxima) + 1),
        [(t, np.array([2.0, 3.5, 2.5, 3.0])) for t in (2.7, 9.0, 3.0, -3.2)],
        {
            "Count the observed labelling too, above and below the line.": (
                lambda t, maxima: np.mean(maxima >= abs(t))
            ),
            "A maximum that ties with |T| counts.": (
                lambda t, maxima: (1 + np.sum(maxima > abs(t))) / (len(maxima) + 1)
            ),
            "These tests are two-sided: compare with |T|.": (
                lambda t, maxima: (1 + np.sum(maxima >= t)) / (len(maxima) + 1)
            ),
        },
    ),
    "10.1": Choice(
        "b",
        {
            "a": "That is its limit as m → ∞, and 10,000 is far from the limit.",
            "c": "Two or three signals with μ below the threshold usually all stay under it.",
        },
    ),
    "10.2": Number(
        1e6**0.4 * _signal_power,
        {
            LOG10: 1e6**0.4 * float(power(threshold_by_log10(1e6), threshold_by_log10(1e6, 0.4))),
            "That is one signal's chance. Multiply by the number of signals.": _signal_power,
            "There are m^(1 − s) signals, not m^s.": 1e6**0.6 * _signal_power,
        },
    ),
    "11.1": Choice(
        "c",
        {
            "a": "The unseen tests count as p = 1, so they cannot add a discovery.",
            "b": "BH's line is iα/m, so a larger m lowers all of it.",
        },
    ),
    "11.2": Number(
        19 * 0.0026,
        {
            "That takes m = 3, but the family is every test that was run.": 2 * 0.0026,
            "That is BH's adjustment, m/i. Holm's is m − i + 1.": 10 * 0.0026,
            "That is Bonferroni's adjustment, m. Holm's is m − i + 1.": 20 * 0.0026,
        },
    ),
}
