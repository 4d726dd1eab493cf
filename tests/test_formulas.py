import csv
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import special

import fwer_lib as lib
from fwer_lib import sparse

from . import exact

pytestmark = pytest.mark.filterwarnings("error")


def reference(name):
    with (Path(__file__).parent / "reference" / name).open() as file:
        return [{key: float(cell) for key, cell in row.items()} for row in csv.DictReader(file)]


def close(value, rel):
    return pytest.approx(float(value), rel=rel, abs=0)


@pytest.mark.parametrize("row", reference("independent.csv"))
def test_independent_values(row):
    t, m = lib.threshold(row["m"], row["beta"]), row["m"]
    ours = {
        "t": t,
        "tail": lib.tail(t),
        "tail_lower_bound": lib.tail_lower_bound(t),
        "tail_upper_bound": lib.tail_upper_bound(t),
        "expected_count": lib.expected_count(t, m),
        "fwer": lib.fwer(t, m),
        "power": lib.power(t, row["mu"]),
    }
    assert ours == {name: close(row[name], 1e-9) for name in ours}


@pytest.mark.parametrize("row", reference("thresholds.csv"))
def test_thresholds_for_a_level(row):
    assert lib.threshold_for_fwer(row["alpha"], row["m"]) == close(row["t"], 1e-9)


@pytest.mark.parametrize("row", reference("equicorrelated.csv"))
def test_correlated_values(row):
    assert lib.fwer(row["t"], row["m"], row["rho"]) == close(row["fwer"], 1e-6)


def correlated_by_brute_force(t, m, rho):
    """The trapezoid rule on a very fine grid, over whichever variable is the smoother."""
    shared, own = math.sqrt(rho), math.sqrt(1 - rho)
    x, step = np.linspace(-45, 45, 90_001, retstep=True)
    log_bell = -(x**2) / 2 - math.log(2 * math.pi) / 2
    with np.errstate(all="ignore"):
        if rho > 0.5:
            log_max = math.log(m) + log_bell + (m - 1) * special.log_ndtr(x)
            return step * np.exp(log_max + special.log_ndtr((own * x - t) / shared)).sum()
        u = (t - shared * x) / own
        mean = np.where(u > 9, np.exp(math.log(m) + special.log_ndtr(-u)), -m * special.log_ndtr(u))
        return step * (np.exp(log_bell) * -np.expm1(-mean)).sum()


@pytest.mark.parametrize("seed", range(10))
def test_correlated_values_anywhere(seed):
    rng = np.random.default_rng(seed)
    for _ in range(15):
        m = 10 ** rng.choice([rng.uniform(0, 3), rng.uniform(0, 300)])
        tiny = 10 ** rng.uniform(-12, 0)
        rho = rng.choice([tiny, 1 - tiny, rng.uniform()])
        beta = rng.choice(
            [rng.uniform(0, 3), 2 * (1 - rho), min(rng.uniform(1, 2) / (1 - rho), 3.5)]
        )
        t = math.sqrt(beta * math.log(m)) + rng.choice([0, rng.normal()])
        expected = correlated_by_brute_force(t, m, rho)
        assert lib.fwer(t, m, rho) == pytest.approx(expected, rel=1e-6, abs=1e-300), (t, m, rho)


def test_threshold_for_fwer_gives_that_fwer():
    rng = np.random.default_rng(1)
    for _ in range(20):
        alpha, m, rho = 10 ** rng.uniform(-12, -0.01), 10 ** rng.uniform(0, 300), rng.uniform()
        t = lib.threshold_for_fwer(alpha, m, rho)
        assert correlated_by_brute_force(t, m, rho) == close(alpha, 1e-6)
    assert lib.threshold_for_fwer(0.05, 1e300, 1) == close(1.6448536269514726, 1e-9)


def test_values_that_naive_formulas_lose():
    assert lib.tail(9) == close(1.1286e-19, 1e-4)
    assert lib.log_tail(50) / math.log(10) == pytest.approx(-544.97, abs=0.005)
    assert lib.expected_count(lib.threshold(1e300, 3), 1e300) == close(8.759345371e-153, 1e-9)
    assert lib.fwer(lib.threshold(1e300, 3), 1e300) == close(8.759345371e-153, 1e-9)
    assert lib.threshold_for_fwer(1e-30, 1e300) == close(exact.sidak(1e-30, 1e300), 1e-9)


def test_ends_of_the_domain():
    assert lib.threshold(1) == 0
    assert lib.fwer(0, 1) == close(0.5, 1e-15)
    assert lib.fwer(3, 1e300, 1) == close(exact.Q(3), 1e-12)
    assert (
        lib.fwer([-np.inf, -50, 100, np.inf], 1e300, [[0], [0.5], [1]]).tolist()
        == [[1, 1, 0, 0]] * 3
    )


def test_big_integers_broadcasting_and_plain_scalars():
    assert lib.threshold([10**30, 10**300]).tolist() == lib.threshold([1e30, 1e300]).tolist()
    assert lib.fwer([[2], [3]], [10, 100, 1000], 0.3).shape == (2, 3)
    assert lib.threshold_for_fwer([[0.01], [0.05]], 10, [0, 0.5, 1]).shape == (2, 3)
    scalars = [lib.tail(1), lib.fwer(2, 10**30, 0.5), lib.threshold_for_fwer(0.05, 10, 0.5)]
    assert {type(value) for value in scalars} == {float}


def test_the_chain_of_bounds_holds_everywhere():
    rng = np.random.default_rng(2)
    t, m = rng.uniform(0.01, 30, 2000), 10 ** rng.uniform(0, 200, 2000)
    assert np.all(lib.tail_lower_bound(t) <= lib.tail(t))
    assert np.all(lib.tail(t) <= lib.tail_upper_bound(t))
    mean, rate, slack = lib.expected_count(t, m), lib.fwer(t, m), 1 + 1e-12
    assert np.all(rate <= mean * slack)
    assert np.all(-np.expm1(-mean) <= rate * slack)
    assert np.all(lib.fwer(t, m, rng.uniform(size=2000)) <= rate * (1 + 1e-6))


@pytest.mark.parametrize(
    ("function", "arguments", "named"),
    [
        (lib.threshold, (0.5,), "m = 0.5"),
        (lib.threshold, (1e301,), r"m = 1e\+301"),
        (lib.threshold, (10**400,), "m must"),
        (lib.threshold, (10, -1), "beta = -1"),
        (lib.tail, (math.nan,), "t = nan"),
        (lib.tail, ("high",), "t must"),
        (lib.tail_upper_bound, ([1, -0.1],), "t = -0.1"),
        (lib.tail_lower_bound, (0,), "t = 0"),
        (lib.power, (1, -2), "mu = -2"),
        (lib.fwer, (2, 10, 1.5), "rho = 1.5"),
        (lib.threshold_for_fwer, (1, 10), "alpha = 1"),
        (lib.simulate_max, (10, 0), "trials .* 0"),
        (lib.simulate_max, (10, 10**12), "trials"),
        (lib.simulate_max, ([10, 20], 5), "m must be a single"),
        (lib.simulate_count, (2, 10.5, 5), "m = 10.5"),
    ],
)
def test_bad_arguments_are_named(function, arguments, named):
    with pytest.raises(ValueError, match=named):
        function(*arguments)


def test_sparse_formulas():
    assert sparse.detection_boundary([0.6, 0.75, 0.91]) == pytest.approx([0.1, 0.25, 0.49])
    assert sparse.maximum_boundary(0.64) == pytest.approx(0.16)
    # Of the smaller half, 0.01 is not above 1/6, and rank 3 beats rank 2.
    by_hand = math.sqrt(6) * (3 / 6 - 0.25) / math.sqrt(0.25 * 0.75)
    assert sparse.higher_criticism([0.9, 0.25, 0.01, 0.7, 0.2, 0.3]) == pytest.approx(by_hand)


def test_importing_the_library_is_light():
    heavy = {"matplotlib", "ipywidgets", "pandas", "scipy.stats", "openpyxl", "bs4"}
    code = "import sys, fwer_lib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not heavy & set(loaded)
