"""The simulators against drawing every score."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from fwer_lib import simulate_count, simulate_max, threshold

from .timing import seconds

TRIALS = 1000


def rows() -> Iterator[tuple[str, ...]]:
    rng, t = np.random.default_rng(0), threshold(1e5)
    pairs = {
        "simulate_max": (lambda m: simulate_max(m, TRIALS, rng=rng), np.max),
        "simulate_count": (
            lambda m: simulate_count(threshold(m), m, TRIALS, rng=rng),
            lambda x: np.count_nonzero(x >= t),
        ),
    }

    def brute_force(statistic):
        return [statistic(rng.standard_normal(10**5)) for _ in range(TRIALS)]

    for name, (ours, statistic) in pairs.items():
        small, middle, huge = (seconds(partial(ours, m)) for m in (1e3, 1e5, 1e300))
        brute = seconds(partial(brute_force, statistic))
        yield (
            f"`{name}`, {TRIALS:,} trials at m = 10⁵, against brute force",
            f"{middle * 1e6:.0f} µs",
            f"{brute:.2f} s",
            f"{brute / middle:,.0f}× faster",
            "1,000×",
        )
        times = f"{huge * 1e6:.0f} µs", f"{small * 1e6:.0f} µs"
        yield f"`{name}`, m = 10³⁰⁰ against 10³", *times, f"{huge / small:.1f}×", "≤ 2×"
