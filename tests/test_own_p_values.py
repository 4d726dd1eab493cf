"""Chapter 11's form, driven through its widgets."""

import csv
import re

import pytest

from fwer_lib.explorers import own_p_values

pytestmark = pytest.mark.filterwarnings("error")
TABLE = "gene,p\n<b>a</b>,0.001\n=b,0.5\n$c$,0.012\nd,NA\ne,<0.03\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def form_for(tmp_path):
    def make(text, **options):
        (tmp_path / "mine.csv").write_text(text)
        return own_p_values("mine.csv", **options)

    return make


def counts(form):
    return [int(n) for n in re.findall(r"(\d+) (?:pass|by)", form.view.explorer.caption)]


def test_the_example_gives_the_published_counts_at_every_end_of_the_slider():
    form = own_p_values()
    assert [counts(form)[i] for i in (0, 1, 3, 5)] == [547, 74, 74, 297]
    for alpha in (0.001, 0.25):
        form.view.controls["alpha"].value = alpha
        assert counts(form)[1] == sum(p <= alpha / 2308 for p in form.table.p)
        assert f"α = {alpha} across m = 2,308" in form.details.value


def test_a_file_is_described_counted_and_listed_as_text(form_for):
    form = form_for(TABLE)
    assert "“p” of mine.csv: 4 p-values, and 1 missing" in form.status.value
    assert "Bounds" in form.status.value
    assert counts(form) == [3, 2, 2, 2, 2, 3, 2]
    assert re.findall(r"<tr><td.*?>(.*?)</td>", form.details.value) == [
        *("&lt;b&gt;a&lt;/b&gt;", "$c$", "e", "=b")
    ]
    form.method.value = "bh"
    assert "false discovery rate at α = 0.05 across m = 4 tests" in form.details.value
    assert "Benjamini–Hochberg procedure; 3 were significant" in form.details.value


def test_saving_uses_the_true_m_and_never_overwrites(form_for, tmp_path):
    form = form_for(TABLE, method="bonferroni", m=10)
    form.save.click()
    with (tmp_path / "mine_bonferroni.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert rows[:3] == [
        ["gene", "p", "p_bonferroni"],
        ["<b>a</b>", "0.001", "0.01"],
        ["'=b", "0.5", "1.0"],
    ]
    form.target.value = "mine.csv"
    form.save.click()
    assert "Not saved" in form.saved.value and (tmp_path / "mine.csv").read_text() == TABLE


def test_top_hits_show_no_counts_until_m_is_given(form_for):
    form = form_for("p\n" + "0.0001\n" * 20)
    assert form.view is None and "Enter m" in form.status.value
    for wrong, why in [("19", "at least"), ("20.000", "whole number"), ("0", "whole number")]:
        form.m.value = wrong
        assert form.view is None and why in form.status.value
    form.m.value = "20,000"
    assert counts(form) == [20, 0, 0, 0, 0, 0, 0]
    assert "19,980 unlisted" in form.details.value


def test_the_menu_settles_an_ambiguous_column(form_for):
    form = form_for("id,p_day1,p_day2\na,0.001,0.9\n")
    assert form.view is None and "menu" in form.status.value
    form.column.value = "p_day2"
    assert counts(form)[0] == 0
    form.column.value = "p_day1"
    assert counts(form)[0] == 1


@pytest.mark.parametrize(
    ("text", "why"),
    [(None, "No such file"), ("id,p\na,0.1\nb,NS\n", "NS"), ("id,p\na,NA\n", "missing")],
)
def test_a_bad_file_leaves_no_earlier_result(form_for, tmp_path, text, why):
    form = form_for(TABLE, m=100)
    if text:
        (tmp_path / "next.csv").write_text(text)
    form.path.value = '"next.csv"'
    assert "next.csv" in form.status.value and why in form.status.value
    assert (form.stage.children, form.details.value, form.m.value) == ((), "", "")


@pytest.mark.parametrize("text", ["p\n0\n", "p\n1\n", "p\n0\n0\n1E-584\n"])
def test_extreme_tables_draw(form_for, text):
    assert counts(form_for(text))[0] == text.count("\n") - 1 - text.count("1\n")


@pytest.mark.parametrize("argument", [{"alpha": 0.9}, {"method": "best"}, {"m": 0}])
def test_bad_arguments_are_errors(argument):
    with pytest.raises(ValueError, match=f"{next(iter(argument))} must"):
        own_p_values(**argument)
