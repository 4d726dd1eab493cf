import numpy as np
from matplotlib.axes import Axes

from ..family import expected_count, fwer, threshold
from ..ui import controls, marks, style
from ..ui.explorer import Explorer, Update
from ..ui.text import chance, number, setting


def dependence(m: float = 1e6, beta: float = 1.5, rho: float = 0.5) -> Explorer:
    """Chapter 9: correlation leaves E[C] alone, lowers the FWER and moves the critical β."""
    return Explorer(
        _draw,
        m=controls.m_slider(m, 2, 1e300),
        beta=controls.beta_slider(beta),
        rho=controls.Slider("correlation ρ", rho, controls.steps(0, 1, 0.02)),
    )


def _draw(left: Axes, right: Axes) -> Update:
    rhos = np.linspace(0, 1, 26)
    left.set(xlim=(0, 1), xlabel="correlation ρ", yscale="log", ylim=(1e-6, 1e6))
    left.set_ylabel("probability or mean count")
    style.powers_of_ten(left.yaxis, range(-6, 7, 3))
    mean, mean_now = (
        marks.horizontal(left, style.EXPECTED, "E[C]"),
        marks.Point(left, style.EXPECTED),
    )
    by_rho, rho_now = marks.curve(left, style.FALSE, "FWER"), marks.Point(left, style.FALSE)
    style.legend(left)

    right.set(xlim=(0, 3), xlabel="threshold coefficient β")
    style.probability_axis(right, "FWER")
    independent = marks.curve(right, style.NULL, "ρ = 0")
    by_beta, beta_now = marks.curve(right, style.FALSE, "this ρ"), marks.Point(right, style.FALSE)
    edge = marks.vertical(right, style.LIMIT, "β = 2(1 − ρ)")
    style.legend(right)

    def around(critical: float) -> np.ndarray:
        """Values of β that crowd in where the curve is steep."""
        side = np.linspace(0, 1, 26) ** 2
        return np.r_[critical * (1 - side[::-1]), critical + (3 - critical) * side[1:]]

    def update(m: float, beta: float, rho: float) -> str:
        t, critical = threshold(m, beta), 2 * (1 - rho)
        count, risk = expected_count(t, m), fwer(t, m, rho)
        mean.set_ydata([count, count])
        mean_now.place(rho, count)
        by_rho.set_data(rhos, fwer(t, m, rhos))
        rho_now.place(rho, risk)
        for curve, correlation in ((independent, 0), (by_beta, rho)):
            betas = around(2 * (1 - correlation))
            curve.set_data(betas, fwer(threshold(m, betas), m, correlation))
        beta_now.place(beta, risk)
        edge.set_xdata([critical, critical])
        return (
            f"At m = {setting(m)} and β = {setting(beta)}, E[C] = {number(count)} whatever ρ is; "
            f"at ρ = {setting(rho)} the FWER is {chance(risk)} "
            f"and the critical β is {critical:.2f}."
        )

    return update
