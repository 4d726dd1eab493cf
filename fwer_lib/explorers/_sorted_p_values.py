from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from .._domain import Array
from ..datasets import bh1995
from ..sparse import simulate_p_values
from ..ui import controls, marks, style
from ..ui.explorer import Explorer, Update
from ..ui.text import setting
from ._corrections import METHODS, NAMES, corrected, listed

TESTS, SIGNALS = 40, 15
FLOOR = 1e-5  # smaller p-values sit on the bottom edge

Show = Callable[[Array, float, NDArray[np.bool_] | None], str]


def sorted_p_values(
    alpha: float = 0.05, mu: float = 2.5, reveal: bool = False, seed: int = 1
) -> Explorer:
    """Chapter 8: Bonferroni, Holm and BH as lines across 40 p-values, 15 of them signals."""

    def draw(left: Axes, right: Axes) -> Update:
        show = _draw(left, right, TESTS, truth_known=True)

        def update(alpha: float, mu: float, reveal: bool, seed: int) -> str:
            p = simulate_p_values(TESTS, SIGNALS, mu, np.random.default_rng(seed))
            order = np.argsort(p)
            return show(p[order], alpha, order < SIGNALS if reveal else None)

        return update

    return Explorer(
        draw,
        alpha=controls.alpha_slider(alpha),
        mu=controls.mu_slider(mu, 6),
        reveal=controls.Choice("The truth is", reveal, {"hidden": False, "revealed": True}),
        seed=controls.NewSample(seed),
    )


def fifteen_p_values(alpha: float = 0.05) -> Explorer:
    """Chapter 8: the same lines across the worked example of Benjamini and Hochberg (1995)."""

    def draw(left: Axes, right: Axes) -> Update:
        p = np.sort(bh1995())
        show = _draw(left, right, len(p), truth_known=False)
        return lambda alpha: show(p, alpha, None)

    return Explorer(draw, alpha=controls.alpha_slider(alpha))


def _draw(left: Axes, right: Axes, m: int, truth_known: bool) -> Show:
    rank = np.arange(1, m + 1)
    left.set(xlim=(0, m + 1), xlabel="rank i", yscale="log", ylim=(FLOOR, 1.5), ylabel="p-value")
    left.set_xticks([1, *range(5, m + 1, 5)])
    style.powers_of_ten(left.yaxis, range(-5, 1))
    lines = [marks.curve(left, style.PROCEDURES[key], name) for key, name in METHODS.items()]
    unknown = marks.Cloud(left, style.SIMULATED, size=5)
    nulls = marks.Cloud(left, style.NULL, "null" * truth_known, size=5)
    signals = marks.dots(left, style.SIGNAL, "signal" * truth_known, marker="D", clip_on=False)
    style.legend(left, columns=3)

    positions = style.category_axis(right, NAMES, "correction")
    right.set(ylim=(0, min(m, SIGNALS + 15)), ylabel="discoveries")
    right.locator_params(axis="y", integer=True)
    found = marks.Area(right, style.NULL, alpha=0.6)
    false = marks.Area(right, style.FALSE, "false", alpha=1)
    true = marks.Area(right, style.SIGNAL, "true", alpha=1)
    if truth_known:
        style.legend(right)

    def show(p: Array, alpha: float, signal: NDArray[np.bool_] | None) -> str:
        cuts = [np.full(m, alpha / m), alpha / (m - rank + 1), alpha * rank / m]
        for line, cut in zip(lines, cuts, strict=True):
            line.set_data(rank, cut)
        passes = corrected(p) <= alpha
        totals = passes.sum(axis=1)
        for plain in (unknown, found):
            plain.set_visible(signal is None)
        for mark in (nulls, signals, false, true):
            mark.set_visible(signal is not None)
        if signal is None:
            unknown.scatter(rank, p)
            found.bars(positions, totals)
            return f"Discoveries among {m} p-values at α = {setting(alpha)}: {listed(totals)}."
        nulls.scatter(rank[~signal], p[~signal])
        signals.set_data(rank[signal], p[signal].clip(min=FLOOR))
        real = passes[:, signal].sum(axis=1)
        false.bars(positions, totals)
        true.bars(positions, real)
        shares = [f"{total - right} of {total}" for total, right in zip(totals, real, strict=True)]
        return f"False discoveries at α = {setting(alpha)}: {listed(shares)}."

    return show
