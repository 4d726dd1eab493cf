"""The three kinds of checked answer. Each knows the right one, and the likely wrong ones."""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

RIGHT = "✓ Right."
WAITING = "Not tried yet: replace the ... and run this cell again."

TWO_SIDED = "That is the two-sided answer. Here only large scores count, so use one tail."
LOG10 = "That uses log₁₀. In this course log is the natural logarithm, np.log."
MEAN_FOR_FWER = "That uses E[C], the mean count, for the FWER, the chance of at least one."
UNDERFLOW = (
    "That is underflow, as in 1 − cdf: a float cannot tell 1 − 10⁻¹⁷ from 1. "
    "Avoid forming a number so close to 1."
)


@dataclass
class Choice:
    right: str
    mistakes: dict[str, str]

    def verdict(self, answer: object) -> str:
        if _blank(answer):
            return WAITING
        letter = str(answer).strip("(). ").lower()
        if letter == self.right:
            return RIGHT
        letters = ", ".join(f'"{option}"' for option in sorted([self.right, *self.mistakes]))
        return "✗ " + self.mistakes.get(letter, f"Answer with one letter in quotes: {letters}.")


@dataclass
class Number:
    right: float
    mistakes: dict[str, float]

    def verdict(self, answer: object) -> str:
        if _blank(answer):
            return WAITING
        value = _as_float(answer)
        if value is None:
            return f"✗ The answer is one number, without quotes; this is {answer!r}."
        if _agrees(value, self.right):
            return RIGHT
        for message, mistake in self.mistakes.items():
            if _agrees(value, mistake):
                return f"✗ {message}"
        if math.isclose(value, 100 * self.right, rel_tol=0.02) and self.right < 1:
            return "✗ That looks like a percentage. Give it as a number from 0 to 1."
        if math.isclose(value, self.right, rel_tol=0.05):
            return "✗ Close. Check the formula, and keep three significant digits."
        return f"✗ It is not {value:g}. Try the hint."


@dataclass
class Function:
    right: Callable[..., Any]
    inputs: list[tuple[Any, ...]]
    mistakes: dict[str, Callable[..., Any]]

    def verdict(self, answer: object) -> str:
        if _blank(answer):
            return WAITING
        if not callable(answer):
            return "✗ Pass the function itself: its name, with no brackets after it."
        results = [_call(answer, arguments) for arguments in self.inputs]
        if all(map(_blank, results)):
            return WAITING if results[0] is ... else "✗ It returns nothing. Is `return` missing?"
        for arguments, result in zip(self.inputs, results, strict=True):
            if not _agrees(_as_float(result), right := self.right(*arguments)):
                call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(repr, arguments))})"
                return f"✗ {call} {_outcome(result)}, but should give {right:.4g}." + self._why(
                    results
                )
        return RIGHT

    def _why(self, results: list[Any]) -> str:
        for message, mistake in self.mistakes.items():
            pairs = zip(results, self.inputs, strict=True)
            if all(_agrees(_as_float(result), _call(mistake, given)) for result, given in pairs):
                return f" {message}"
        return ""


def _blank(answer: object) -> bool:
    return answer is ... or answer is None


def _call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """The result, or the exception, which is reported with the input that caused it."""
    try:
        with np.errstate(all="ignore"):
            return function(*copy.deepcopy(arguments))
    except Exception as error:
        return error


def _outcome(result: object) -> str:
    if isinstance(result, Exception):
        return f"raises {type(result).__name__} ({result})"
    value = _as_float(result)
    return f"gives {result!r}" if value is None else f"gives {value:.4g}"


def _as_float(answer: Any) -> float | None:
    try:
        return None if isinstance(answer, str) else float(np.asarray(answer).item())
    except (TypeError, ValueError, OverflowError):
        return None


def _agrees(value: float | None, target: float) -> bool:
    """A count must be exact. Anything else may be ½% off, or rounded to two digits."""
    if value is None or isinstance(target, int | np.integer):
        return bool(value == target)
    rounded = (float(f"{target * nudge:.2g}") for nudge in (0.999, 1.001))  # 0.665 goes either way
    return math.isclose(value, target, rel_tol=0.005) or value in rounded
