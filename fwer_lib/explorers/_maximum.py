import numpy as np
from matplotlib.axes import Axes

from ..family import fwer, max_density, threshold, threshold_for_fwer
from ..simulation import simulate_max
from ..ui import controls, marks, style
from ..ui.explorer import Explorer, Update
from ..ui.text import number, setting

TRIALS = 5000


def maximum(m: float = 100, seed: int = 1) -> Explorer:
    """Chapter 7: the largest null score gathers near √(2 log m), and takes Gumbel's shape."""
    return Explorer(_draw, m=controls.m_slider(m, 2, 1e300), seed=controls.NewSample(seed))


def _draw(left: Axes, right: Axes) -> Update:
    left.set(xlim=(0, 1.5), xlabel="maximum M, in units of √(2 log m)")
    left.set(ylim=(0, 1.05), ylabel="density, scaled to its peak")
    left.axvline(1, label="√(2 log m)", **style.THRESHOLD)
    hump = marks.curve(left, style.EXPECTED, "exact")
    style.legend(left)

    y, edges = np.linspace(-4, 7, 111), np.linspace(-4, 7, 23)
    right.set(xlim=(-4, 7), xlabel="magnified: a (M − b)", ylim=(0, 0.5), ylabel="density")
    gumbel = np.exp(-np.exp(-y))
    shape = marks.curve(right, style.EXPECTED, "exact")
    marks.curve(right, style.LIMIT, "Gumbel limit").set_data(y, np.exp(-y) * gumbel)
    simulated = marks.Area(right, style.NULL, f"{TRIALS:,} experiments", alpha=0.35)
    style.legend(right)

    def update(m: float, seed: int) -> str:
        a = threshold(m)
        b = a - (np.log(np.log(m)) + np.log(4 * np.pi)) / (2 * a)
        x = b + y / a
        heights = max_density(x, m)
        hump.set_data(x / a, heights / heights.max())
        shape.set_data(y, heights / a)
        counts, _ = np.histogram(a * (simulate_max(m, TRIALS, rng=seed) - b), edges)
        simulated.bars(edges[:-1] + 0.25, counts / (0.5 * TRIALS), width=0.5)
        low, high = threshold_for_fwer([0.95, 0.05], m)
        gap = np.abs(1 - fwer(x, m) - gumbel).max()
        return (
            f"At m = {setting(m)}, √(2 log m) = {a:.2f} and 90% of maxima lie between {low:.2f} "
            f"and {high:.2f}; Gumbel’s distribution function is off by up to {number(gap)}."
        ).replace("-", "−")

    return update
