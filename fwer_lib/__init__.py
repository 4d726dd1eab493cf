"""The formulas, simulations and procedures of the course.

Pictures are in `fwer_lib.explorers`, and the checker is in `fwer_lib.exercises`.
"""

from .family import expected_count, fwer, threshold, threshold_for_fwer
from .gaussian import log_tail, power, tail, tail_lower_bound, tail_upper_bound
from .permutation import max_t
from .procedures import adjust, reject
from .simulation import simulate_count, simulate_max
from .tables import read_p_values

__all__ = [
    "adjust",
    "expected_count",
    "fwer",
    "log_tail",
    "max_t",
    "power",
    "read_p_values",
    "reject",
    "simulate_count",
    "simulate_max",
    "tail",
    "tail_lower_bound",
    "tail_upper_bound",
    "threshold",
    "threshold_for_fwer",
]
