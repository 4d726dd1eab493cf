import doctest
import re

from .course import ROOT


def test_the_library_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(
        str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 10 and result.failed == 0


def test_the_teachers_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide, namespace = (ROOT / "docs/teaching.md").read_text("utf-8"), {"display": lambda _: None}
    for example in re.findall(r"^```python\n(.*?)^```", guide, re.S | re.M):
        exec(example, namespace)
    assert (tmp_path / "divergence.pdf").read_bytes().startswith(b"%PDF")
    assert namespace["roc"].caption == "At μ = 1, a test of size 5% has power 0.26."
