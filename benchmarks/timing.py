"""How long a call takes."""

from collections.abc import Callable
from statistics import median
from timeit import Timer


def seconds(call: Callable[[], object]) -> float:
    """The median time of up to 15 repeats, fewer for a slow call; one run if it takes over 5 s."""
    timer = Timer(call)
    first = timer.timeit(1)  # also warms the caches
    if first > 5:
        return first
    loops = max(1, int(0.01 / first))  # a fast call is timed in bulk, above the clock's noise
    repeats = min(15, max(3, int(1 / first)))
    return median(timer.repeat(repeats, loops)) / loops
