from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from .._domain import Array
from ..sparse import simulate_p_values
from ..ui import controls, marks, style
from ..ui.explorer import Explorer, Update
from ._corrections import NAMES, corrected

TESTS, TRIALS = 40, 2000


def error_rates(alpha: float = 0.05, signals: int = 15, mu: float = 2.5, seed: int = 1) -> Explorer:
    """Chapter 8: each correction's FWER, FDR and power over 2,000 experiments of 40 tests."""
    return Explorer(
        _draw,
        3,
        alpha=controls.alpha_slider(alpha),
        signals=controls.Choice("signals", signals, {"0": 0, "5": 5, "15": 15, "30": 30}),
        mu=controls.Choice("of strength μ", mu, {"1": 1, "2.5": 2.5, "4": 4}),
        seed=controls.NewSample(seed),
    )


@lru_cache(maxsize=1)
def _experiments(signals: int, mu: float, seed: int) -> Array:
    """Adjusted p-values, as test × trial × correction. They serve for every α."""
    rng = np.random.default_rng(seed)
    runs = [corrected(simulate_p_values(TESTS, signals, mu, rng)) for _ in range(TRIALS)]
    return np.ascontiguousarray(np.moveaxis(np.array(runs), 2, 0))


def _draw(*panels: Axes) -> Update:
    looks = {"FWER": style.FALSE, "FDR": style.PROCEDURES["bh"], "power": style.SIGNAL}
    bars = []
    for axes, (label, look) in zip(panels, looks.items(), strict=True):
        positions = style.category_axis(axes, NAMES, "correction")
        style.probability_axis(axes, "")
        bars.append(marks.Area(axes, look, label, alpha=0.9))
    promises = [marks.horizontal(axes, style.THRESHOLD, "α") for axes in panels[:2]]
    for axes in panels:
        style.legend(axes)

    def update(alpha: float, signals: int, mu: float, seed: int) -> str:
        passes = _experiments(signals, mu, seed) <= alpha
        true, false = passes[:signals].sum(axis=0), passes[signals:].sum(axis=0)
        fwer = np.mean(false > 0, axis=0)
        fdr = np.mean(false / np.maximum(true + false, 1), axis=0)
        power = true.mean(axis=0) / max(signals, 1)
        for bar, heights in zip(bars, (fwer, fdr, power), strict=True):
            bar.bars(positions, heights)
        for promise in promises:
            promise.set_ydata([alpha, alpha])
        holm, bh = (
            f"FWER {fwer[i]:.3f}, FDR {fdr[i]:.3f}" + f", power {power[i]:.2f}" * (signals > 0)
            for i in (NAMES.index("Holm"), NAMES.index("BH"))
        )
        return (
            f"Over {TRIALS:,} experiments with {signals} signals among {TESTS} tests, "
            f"at α = {alpha:g}, Holm has {holm}; BH has {bh}."
        )

    return update
