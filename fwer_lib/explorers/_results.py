"""The picture, and the list of top rows, for a table of p-values."""

import html

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from ..procedures import METHODS
from ..tables import Table
from ..tables.summary import Summary
from ..ui import controls, marks, style
from ..ui.explorer import Explorer, Update
from ..ui.text import number, setting

HIGHEST = 30  # smaller p-values than 10⁻³⁰, and 0, sit on the top edge of the QQ plot


def picture(summary: Summary, source: str, method: str, alpha: float) -> Explorer:
    def draw(left: Axes, right: Axes) -> Update:
        _histogram(left, summary)
        _qq_plot(right, summary)
        cut = marks.horizontal(right, style.THRESHOLD, "last to pass")
        style.legend(right)

        def update(alpha: float) -> str:
            passed = summary.count(method, alpha)
            cut.set_visible(passed > 0)
            cut.set_ydata([_height(summary.sorted_p[passed - 1])] * 2)
            counts = (f"{summary.count(key, alpha):,} by {name}" for key, name in METHODS.items())
            return (
                f"In {source} at α = {setting(alpha)}, {summary.count(None, alpha):,} pass "
                f"uncorrected, {', '.join(counts)}."
            )

        return update

    return Explorer(draw, alpha=controls.alpha_slider(alpha))


def top_rows(table: Table, summary: Summary, method: str, alpha: float) -> str:
    """An HTML table. The names come from the user's file, so they are escaped."""
    rows = [["th", "top rows", "p", f"adjusted by {METHODS[method]}", "passes"]]
    for row, adjusted in zip(summary.top_rows, summary.adjusted[method], strict=False):
        verdict = "yes" if adjusted <= alpha else "no"
        rows.append(["td", table.names[row], number(table.p[row]), number(adjusted), verdict])
    cell = '<{0} style="padding-right: 2em; text-align: left">{1}</{0}>'
    lines = ("".join(cell.format(tag, html.escape(text)) for text in row) for tag, *row in rows)
    return f'<table style="line-height: 1.4"><tr>{"</tr><tr>".join(lines)}</tr></table>'


def _height(p: np.ndarray) -> np.ndarray:
    return -np.log10(np.maximum(p, 10.0**-HIGHEST))


def _histogram(axes: Axes, summary: Summary) -> None:
    counts, edges = np.histogram(summary.sorted_p, 20, (0, 1))
    whole = summary.m == len(summary.sorted_p)
    label = "observed" if whole else "only the listed part of the family"
    axes.stairs(counts, edges, fill=True, color=style.NULL["color"], alpha=0.6, label=label)
    if whole:
        axes.axhline(summary.m / 20, label="mean if all are null", **style.EXPECTED)
    axes.set(xlim=(0, 1), xlabel="p-value", ylabel="tests")
    axes.locator_params(axis="y", integer=True)
    axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    style.legend(axes)


def _qq_plot(axes: Axes, summary: Summary) -> None:
    # Every one of the smallest is drawn; further along, the dots would only overlap.
    ranks = np.unique(np.geomspace(1, len(summary.sorted_p), 3000).round().astype(int))
    expected, observed = -np.log10(ranks / (summary.m + 1)), _height(summary.sorted_p[ranks - 1])
    axes.plot([0, expected[0]], [0, expected[0]], label="if all are null", **style.EXPECTED)
    axes.plot(expected, observed, ".", color=style.NULL["color"], label="observed")
    axes.set(xlim=0, ylim=0, xlabel="expected −log₁₀ p")
    axes.set_ylabel("−log₁₀ p" + f", up to {HIGHEST}" * bool(observed[0] >= HIGHEST))
