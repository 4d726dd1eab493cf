import numpy as np
from matplotlib.axes import Axes

from ..gaussian import tail, tail_lower_bound, tail_upper_bound
from ..ui import controls, marks, style
from ..ui.explorer import Explorer, Update
from ..ui.text import number, setting


def tails(t: float = 2) -> Explorer:
    """Chapter 3: Q(t) between its two bounds, and each bound's ratio to it."""
    return Explorer(_draw, t=controls.t_slider(t, 0.05, 6))


def _draw(left: Axes, right: Axes) -> Update:
    left.set(yscale="log", ylim=(1e-10, 2), ylabel="probability")
    style.powers_of_ten(left.yaxis, range(-9, 1, 3))
    right.set(ylim=(0, 8), yticks=[0, 1, 2, 4, 6, 8], ylabel="ratio to Q(t)")
    grid = np.linspace(0.01, 6.2, 620)
    lines = [
        (tail, style.EXPECTED, "Q(t)"),
        (tail_upper_bound, style.UPPER, "upper bound"),
        (tail_lower_bound, style.LOWER, "lower bound"),
    ]
    for formula, look, label in lines:
        left.plot(grid, formula(grid), label=label, **look)
        right.plot(grid, formula(grid) / tail(grid), **look)
    for axes in (left, right):
        axes.set(xlim=(0, 6.2), xlabel="threshold t")
        axes.axvspan(0, 1, color="0.9", label="" if axes is left else "lower bound says nothing")
        style.legend(axes)
    points = [(marks.Point(left, look), marks.Point(right, look)) for _, look, _ in lines]

    def update(t: float) -> str:
        exact, upper, lower = values = [formula(t) for formula, _, _ in lines]
        for value, (on_left, on_right) in zip(values, points, strict=True):
            on_left.place(t, value)
            on_right.place(t, value / exact)
        verdict = f"{number(lower / exact)} times Q" if lower > 0 else "which says nothing"
        return (
            f"At t = {setting(t)}, Q(t) = {number(exact)} lies between the lower bound "
            f"{number(lower)} ({verdict}) and the upper bound {number(upper)} "
            f"({number(upper / exact)} times Q)."
        )

    return update
