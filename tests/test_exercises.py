import math
import re
from fractions import Fraction

import numpy as np
import pytest

from fwer_lib.exercises import EXERCISES, check, kinds

from . import exact
from .course import CHAPTERS, NOTEBOOKS, cells


def verdict(exercise, answer):
    return EXERCISES[exercise].verdict(answer)


@pytest.mark.parametrize("name", CHAPTERS)
def test_worked_solutions_pass_and_blank_answers_wait(name, capsys):
    notebook = NOTEBOOKS[name].cells
    for cell in cells(name, tag="exercise"):
        namespace = {}
        exec(cells(name, "code")[0].source, namespace)
        exec(cell.source, namespace)
        solution = re.search(
            r"```python\n(.*?)```", notebook[notebook.index(cell) + 1].source, re.S
        )
        exec(solution[1] + cell.source.splitlines()[-1], namespace)
        assert capsys.readouterr().out.splitlines() == [kinds.WAITING, kinds.RIGHT], cell.source


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_chapter_has_three_kinds_with_hints_and_solutions(name):
    text = "\n".join(cell.source for cell in cells(name, "markdown"))
    exercises = dict(re.findall(r"^### (\d+\.\d) (\w+)", text, re.M))
    assert {"Predict", "Prove"} < set(exercises.values())
    folds = [re.findall("<summary>(.*)</summary>", c.source) for c in cells(name, tag="solution")]
    assert folds == [["Hint", "Solution"]] * len(exercises)
    checked = [number for number, kind in exercises.items() if kind != "Prove"]
    assert [
        re.search(r'check\("(.*?)"', c.source)[1] for c in cells(name, tag="exercise")
    ] == checked
    assert checked == [number for number in EXERCISES if number.startswith(f"{int(name[:2])}.")]


@pytest.mark.parametrize("number", EXERCISES)
def test_each_misconception_is_told_apart(number):
    exercise = EXERCISES[number]
    for key, value in exercise.mistakes.items():
        message, answer = (value, key) if isinstance(exercise, kinds.Choice) else (key, value)
        assert verdict(number, answer).startswith("✗") and verdict(number, answer).endswith(message)


def q(t):
    return math.erfc(t / math.sqrt(2)) / 2


@pytest.mark.parametrize(
    ("number", "answer", "message"),
    [
        ("1.2", 0.91, kinds.MEAN_FOR_FWER),
        ("1.2", 1 - (1 - 0.0455) ** 40, kinds.TWO_SIDED),
        ("1.2", 60.2, "percentage"),
        ("1.2", "0.6", "without quotes"),
        ("1.2", math.nan, "not nan"),
        ("3.2", 3.38, kinds.LOG10),
        ("3.3", 0, kinds.UNDERFLOW),
        ("3.3", 1e-19, "not 1e-19"),
        (
            "2.3",
            lambda x: 1 - q(-x),
            "(9.0) gives 0, but should give 1.129e-19. " + kinds.UNDERFLOW,
        ),
        ("2.3", lambda x: 1 / 0, "(1.0) raises ZeroDivisionError"),
        ("2.3", lambda x: None, "`return`"),
        ("2.3", 0.16, "function itself"),
        ("4.2", lambda m, beta: m * q(math.sqrt(beta * math.log(m))), kinds.MEAN_FOR_FWER),
        ("4.2", lambda m, beta: 1 - (1 - q(math.sqrt(beta * math.log(m)))) ** m, kinds.UNDERFLOW),
        ("4.2", lambda m, beta: exact.fwer(math.sqrt(beta * math.log10(m)), m), kinds.LOG10),
        ("1.1", "maybe", '"a", "b", "c"'),
    ],
)
def test_mistakes_as_students_make_them(number, answer, message):
    assert message in verdict(number, answer)


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        *[
            ("1.2", value)
            for value in (0.6, 0.602, np.float32(0.6017), np.array([0.6]), Fraction(3, 5))
        ],
        ("3.3", 7.6e-24),
        ("8.3", np.int64(4)),
        ("8.3", 4.0),
        ("1.1", " (C) "),
        ("2.3", q),
        ("4.2", exact.rate),
    ],
)
def test_right_answers_in_any_form(number, answer):
    assert verdict(number, answer) == kinds.RIGHT


def test_an_unknown_exercise_is_an_error():
    with pytest.raises(ValueError, match=r"got '99\.1'"):
        check("99.1", 1)
