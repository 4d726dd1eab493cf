"""The checks for chapters 1 to 6. The exercises themselves are in the notebooks."""

import math

from scipy.special import ndtr, ndtri

from ..family import expected_count, fwer, threshold
from ..gaussian import density, tail, tail_upper_bound
from .kinds import LOG10, MEAN_FOR_FWER, TWO_SIDED, UNDERFLOW, Choice, Function, Number


def threshold_by_log10(m: float, beta: float = 2) -> float:
    return math.sqrt(beta * math.log10(m))


def two_sided_fwer(t: float, m: float) -> float:
    return -math.expm1(m * math.log1p(-2 * tail(t)))


EXERCISES: dict[str, Choice | Number | Function] = {
    "1.1": Choice(
        "c",
        {
            "a": "Each test is five times safer, but there are ten times as many.",
            "b": "Compare the average counts, m × size: they are not the same.",
        },
    ),
    "1.2": Number(
        fwer(2, 40),
        {
            MEAN_FOR_FWER: 40 * tail(2),
            TWO_SIDED: two_sided_fwer(2, 40),
            "That is the chance of no false positive.": ndtr(2) ** 40,
        },
    ),
    "1.3": Function(
        lambda q: math.ceil(math.log(0.5) / math.log1p(-q)),
        [(0.2,), (0.03,), (0.001,)],
        {
            MEAN_FOR_FWER: lambda q: math.ceil(0.5 / q),
            "Round up: one test fewer falls short.": lambda q: int(math.log(0.5) / math.log1p(-q)),
            "A number of tests is whole: round up.": lambda q: math.log(0.5) / math.log1p(-q),
        },
    ),
    "2.1": Choice(
        "b",
        {
            "a": "Size is an area under the null density. Does that curve move with μ?",
            "c": "The power falls. Size is an area under the null density, which has no μ in it.",
        },
    ),
    "2.2": Number(
        ndtr(2.5 + ndtri(0.01)),
        {
            TWO_SIDED: ndtr(2.5 + ndtri(0.005)),
            "That is the chance of missing the signal.": ndtr(-2.5 - ndtri(0.01)),
        },
    ),
    "2.3": Function(
        tail,
        [(1.0,), (-0.5,), (4.0,), (9.0,), (20.0,)],
        {
            UNDERFLOW: lambda x: 1 - ndtr(x),
            TWO_SIDED: lambda x: 2 * tail(abs(x)),
            TWO_SIDED + " Halve it.": lambda x: 2 * tail(x),
            "That is the lower tail, Φ(x).": ndtr,
        },
    ),
    "3.1": Choice(
        "c",
        {
            "a": "That is the lower bound. The upper one lacks the factor 1/t.",
            "b": "On the log axis the gap looks steady, but read the ratio on the right.",
        },
    ),
    "3.2": Number(
        math.sqrt(2 * math.log(5e5)),
        {
            LOG10: threshold_by_log10(5e5),
            "That drops the factor ½, as a two-sided test would.": math.sqrt(2 * math.log(1e6)),
            "That is where Q itself reaches 10⁻⁶. The bound gets there later.": -ndtri(1e-6),
        },
    ),
    "3.3": Number(
        tail(10),
        {
            UNDERFLOW: 0,
            TWO_SIDED: 2 * tail(10),
            "That is Mills' bound, 1% too large here. Which is closer?": density(10) / 10,
            "That is the upper bound, which is loose out here.": tail_upper_bound(10),
        },
    ),
    "4.1": Choice(
        "c",
        {
            "a": "½ is only a ceiling, and Mills' bound gives a lower one.",
            "b": "The bound stays at ½, but it gets looser as the threshold grows.",
        },
    ),
    "4.2": Function(
        lambda m, beta: fwer(threshold(m, beta), m),
        [(10, 1), (1000, 2), (1e20, 2), (1e50, 1.9)],
        {
            MEAN_FOR_FWER: lambda m, beta: expected_count(threshold(m, beta), m),
            LOG10: lambda m, beta: fwer(threshold_by_log10(m, beta), m),
            TWO_SIDED: lambda m, beta: two_sided_fwer(threshold(m, beta), m),
            UNDERFLOW: lambda m, beta: 1 - ndtr(threshold(m, beta)) ** m,
            "That is 1 − exp(−E[C]), which is close only for large m.": lambda m, beta: (
                -math.expm1(-expected_count(threshold(m, beta), m))
            ),
        },
    ),
    "4.3": Number(
        2000 * tail(3.5),
        {
            "That is E[C]. Markov's inequality divides it by a.": 10_000 * tail(3.5),
            TWO_SIDED: 4000 * tail(3.5),
        },
    ),
    "5.1": Choice(
        "b",
        {
            "a": "E[C] tends to infinity for every β below 2. Widen the range to 10³⁰⁰.",
            "c": "Not yet: the closer β is to 2, the later E[C] passes 1.",
        },
    ),
    "5.2": Number(
        fwer(threshold(1e36, 1.9), 1e36),
        {
            MEAN_FOR_FWER: expected_count(threshold(1e36, 1.9), 1e36),
            TWO_SIDED: two_sided_fwer(threshold(1e36, 1.9), 1e36),
            UNDERFLOW: 0,
            "1 is the limit, and this m is not there yet. Using log₁₀ for log also gives 1.": 1,
        },
    ),
    "5.3": Function(
        lambda beta: math.exp(1 / (2 - beta)),
        [(1.8,), (1.9,), (1.99,)],
        {
            LOG10: lambda beta: 10 ** (1 / (2 - beta)),
            "That is log m. Return m itself.": lambda beta: 1 / (2 - beta),
        },
    ),
    "6.1": Choice(
        "a",
        {
            "b": "log m grows four times, but the threshold is its square root.",
            "c": "That would be growth like √m. The threshold grows like √(log m).",
        },
    ),
    "6.2": Number(
        threshold(20_000) + ndtri(0.9),
        {
            LOG10: threshold_by_log10(20_000) + ndtri(0.9),
            "That gives 10% power: μ must lie above t.": threshold(20_000) - ndtri(0.9),
            "At μ = t the power is only ½.": threshold(20_000),
            TWO_SIDED: threshold(20_000) + ndtri(0.95),
        },
    ),
    "6.3": Function(
        lambda m, delta: ((threshold(m) + ndtri(0.8)) / delta) ** 2,
        [(100, 0.1), (1e4, 0.2), (1e6, 0.05)],
        {
            LOG10: lambda m, delta: ((threshold_by_log10(m) + ndtri(0.8)) / delta) ** 2,
            "That is √n.": lambda m, delta: (threshold(m) + ndtri(0.8)) / delta,
            "That gives a power of only ½.": lambda m, delta: (threshold(m) / delta) ** 2,
        },
    ),
}
