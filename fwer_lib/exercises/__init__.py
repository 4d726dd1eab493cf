"""`check("4.2", answer)` tells a student at once whether an answer is right, and if not, why."""

from . import beyond, core

EXERCISES = core.EXERCISES | beyond.EXERCISES


def check(exercise: str, answer: object) -> None:
    """Print a verdict. A wrong or missing answer is not an error, so Run All carries on."""
    if exercise not in EXERCISES:
        raise ValueError(f"exercise must be one of {', '.join(EXERCISES)}; got {exercise!r}")
    print(EXERCISES[exercise].verdict(answer))
