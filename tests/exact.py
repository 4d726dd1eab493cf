"""The course's formulas in mpmath, as a second opinion that shares no code with the library."""

import mpmath as mp


def Q(t):
    return mp.ncdf(-mp.mpf(t))


def inverse_Q(q):
    with mp.workdps(40 - int(mp.log10(q))):
        return -mp.sqrt(2) * mp.erfinv(2 * mp.mpf(q) - 1)


def threshold(m, beta=2):
    return mp.sqrt(beta * mp.log(m))


def upper(t):
    return mp.exp(-(mp.mpf(t) ** 2) / 2) / 2


def lower(t):
    return mp.npdf(t) / t * (1 - 1 / mp.mpf(t) ** 2)


def log_cdf(t):
    return mp.log1p(-Q(t)) if t > 0 else mp.log(Q(-t))


def fwer(t, m):
    return -mp.expm1(m * log_cdf(t))


def sidak(alpha, m):
    return inverse_Q(-mp.expm1(mp.log1p(-alpha) / m))


def mean_count(m, beta):
    return m * Q(threshold(m, beta))


def rate(m, beta):
    return fwer(threshold(m, beta), m)
