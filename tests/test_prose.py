"""Every decimal in the lessons is a setting, a number that the chapter prints, or checked here."""

import re

import mpmath as mp
import pytest

from . import exact
from .course import CHAPTERS, cells
from .exact import Q, inverse_Q, mean_count, rate, threshold

DECIMAL = r"(?<![\d.])\d+\.\d+"


def width_of_90_percent(m):
    return exact.sidak(0.05, m) - exact.sidak(0.95, m)


def signal_power(m, r):
    return Q(threshold(m) - threshold(m, 2 * r))


def sparse_power(m, s, r):
    t = exact.sidak(0.05, m)
    return 1 - (1 - (1 - m**-s) * Q(t) - m**-s * Q(t - threshold(m, 2 * r))) ** m


# Numbers that a chapter states without printing them, each computed afresh.
STATED = {
    1: [exact.fwer(2.35, 200), exact.fwer(1.645, 20), exact.fwer(2, 40), 40 * Q(2)],
    2: [Q(2 - 3), Q(2 - 1), inverse_Q(0.01)],
    3: [exact.upper(3) / Q(3), exact.upper(6) / Q(6), threshold(5e5), inverse_Q(1e-6)],
    4: [
        *(threshold(1000), threshold(1e6), rate(1e12, 2), 10_000 * Q(3.5), 2000 * Q(3.5)),
        mp.findroot(lambda digits: rate(10**digits, 2) - 0.05, 12),
    ],
    5: [mean_count(1e50, 1.95), mean_count(1e36, 1.9), rate(1e36, 1.9)],
    6: [inverse_Q(0.2), Q(-0.84), threshold(1e12), inverse_Q(0.1), threshold(20_000)],
    7: [width_of_90_percent(m) for m in (1, 100, 1e6, 1e8)],
    8: [inverse_Q(0.05 / 1000) - threshold(1000), 2 * (0.05 * 0.95 / 2000) ** 0.5],
    9: [exact.fwer(3, 50), 1000 * Q(3)],
    10: [
        *(sparse_power(1e4, 0.85, 0.8), sparse_power(1e4, 0.9, 0.4)),
        *(signal_power(1e6, 0.2), 1e6**0.4 * signal_power(1e6, 0.2)),
    ],
    11: [19 * 0.0026],
}
# Values that the text asks the reader to set, or gives as an exercise's data.
GIVEN = {
    1: "2.35",
    4: "3.5",
    5: "1.95 2.05",
    8: "0.004 0.019 0.024 0.030 0.047 0.300",
    9: "0.8",
    10: "0.85 0.8 0.9 0.4 0.6 0.05 10.3 0.35",  # test_explorers checks the simulated 0.35
    11: "0.001 0.0026",
}


@pytest.mark.parametrize("name", CHAPTERS)
def test_numbers_in_the_prose_match_what_is_computed(name):
    chapter = int(name[:2])
    prose = "\n".join(cell.source for cell in cells(name, "markdown"))
    solutions = " ".join(re.findall(r"```python.*?```", prose, re.S))
    prose = re.sub(r"```python.*?```|^### \d+\.\d", "", prose, flags=re.S | re.M)
    printed = [
        cell.source + output.get("text", "") + output.get("data", {}).get("text/markdown", "")
        for cell in cells(name, "code")
        for output in cell.outputs
        if cell not in cells(name, tag="exercise")
    ]
    known = re.findall(DECIMAL, " ".join([*printed, solutions, GIVEN.get(chapter, "")]))
    values = [float(value) for value in [*known, *STATED[chapter]]]
    unexplained = [
        text
        for text in re.findall(DECIMAL, prose)
        if text not in {f"{value:.{len(text.split('.')[1])}f}" for value in values}
    ]
    assert unexplained == []


def test_sizes_that_chapter_5_states():
    def digits_at_which(function, value, guess):
        return float(mp.findroot(lambda digits: function(10**digits) - value, guess))

    assert min(range(1, 12), key=lambda digits: mean_count(10**digits, 1.9)) == 4
    assert round(digits_at_which(lambda m: mean_count(m, 1.9), 1, 30)) == 29
    assert round(digits_at_which(lambda m: mean_count(m, 1.95), 1, 60)) == 65
