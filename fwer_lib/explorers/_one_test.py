import numpy as np
from matplotlib.axes import Axes

from ..gaussian import density, power, tail
from ..ui import controls, marks, style
from ..ui.explorer import Explorer, Update
from ..ui.text import chance, number, setting

LOW, HIGH = -4, 10


def one_test(mu: float = 3, t: float = 1.645) -> Explorer:
    """Chapter 2: size and power as areas, and the log likelihood ratio as a line."""
    return Explorer(_draw, mu=controls.mu_slider(mu, 6), t=controls.t_slider(t, -1, 6))


def _draw(left: Axes, right: Axes) -> Update:
    x = np.linspace(LOW, HIGH, 141)
    left.set(ylim=(0, 0.42), ylabel="density")
    left.plot(x, density(x), label="null", **style.NULL)
    signal = marks.curve(left, style.SIGNAL, "signal")
    power_area = marks.Area(left, style.SIGNAL, "power", alpha=0.3)
    size_area = marks.Area(left, style.FALSE, "size", alpha=0.85)
    style.legend(left)

    right.set(ylim=(-25, 25), ylabel="log likelihood ratio")
    line = marks.curve(right, style.EXPECTED, "μx − μ²/2")
    rejected = marks.curve(right, style.SIGNAL | {"linestyle": "-", "linewidth": 7}, "declare H₁")
    cuts = [marks.vertical(axes, style.THRESHOLD, "threshold t") for axes in (left, right)]
    for axes in (left, right):
        axes.set(xlim=(LOW, HIGH), xticks=range(LOW, HIGH + 1, 2), xlabel="score x")
    level = marks.horizontal(right, style.GUIDE, "level τ")
    style.legend(right)

    def update(mu: float, t: float) -> str:
        beyond, ends = np.linspace(t, HIGH, 100), np.array([LOW, t, HIGH])
        signal.set_data(x, density(x - mu))
        power_area.under(beyond, density(beyond - mu))
        size_area.under(beyond, density(beyond))
        ratio = mu * ends - mu**2 / 2
        line.set_data(ends, ratio)
        rejected.set_data(ends[1:], ratio[1:])
        level.set_ydata([ratio[1], ratio[1]])
        for cut in cuts:
            cut.set_xdata([t, t])
        return (
            f"The rule x ≥ {setting(t)} has size {chance(tail(t))}; at μ = {setting(mu)} its power "
            f"is {chance(power(t, mu))}, and it is the rule "
            f"“log likelihood ratio ≥ τ” with τ = {number(round(ratio[1], 10))}."
        )

    return update
