"""Build the book, and read every page of it on a phone."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
PHONE = {"width": 390, "height": 844}
# Anything that sticks out must be inside a box that scrolls, or part of it can never be read.
STICKS_OUT = """article => [...article.querySelectorAll('mjx-math, table, pre, img, code, a')]
    .filter(node => {
        const edge = article.getBoundingClientRect().right + 1;
        if (node.getBoundingClientRect().right <= edge) return false;
        for (; node !== article; node = node.parentElement)
            if (getComputedStyle(node).overflowX === 'auto'
                && node.getBoundingClientRect().right <= edge) return false;
        return true;
    }).map(node => node.parentElement.textContent)"""

pytestmark = pytest.mark.skipif(
    not (find_spec("sphinx") or os.environ.get("CI")),
    reason="the book needs Sphinx: uv run --group book pytest tests/test_book.py",
)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "book"
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "-c", "docs", "notebooks", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture
def page(browser, book):
    page = browser.new_page(viewport=PHONE, offline=True)
    faults = []
    page.on("request", lambda r: r.url.startswith((book.as_uri(), "data:")) or faults.append(r.url))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert faults == []


def test_index_is_the_start_page_with_a_menu_of_chapters(book, page):
    page.goto((book / "index.html").as_uri())
    assert page.locator("article h1").inner_text().startswith("Multiple testing")
    page.locator(".primary-toggle:visible").click()
    links = page.locator(".bd-sidenav a")
    targets = [link.get_attribute("href") for link in links.all()]
    assert targets[1:] == [f"{notebook.stem}.html" for notebook in NOTEBOOKS[1:]]
    links.last.click()
    page.wait_for_url(f"**/{targets[-1]}")


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_page_reads_on_a_phone(book, page, notebook):
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    prose = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    saved = [kind for c in cells for out in c.get("outputs", []) for kind in out.get("data", {})]
    page.goto((book / f"{notebook.stem}.html").as_uri())
    page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => {})")
    article = page.locator("article")

    pictures = article.locator("a > img")
    assert pictures.count() == saved.count("image/png")
    assert pictures.evaluate_all("all => all.every(img => img.naturalWidth > 0)")
    assert not any(".png" in picture.get_attribute("alt") for picture in pictures.all())
    assert article.locator(".cell_output:has(> p)").count() == saved.count("text/markdown")

    assert article.locator("details:not([open])").count() == prose.count("<details>")
    for summary in article.locator("summary").all():
        body = summary.locator("+ *")
        assert body.is_hidden()
        summary.dispatch_event("click")
        assert body.is_visible()

    assert article.locator(".math").count() == article.locator("mjx-container").count() > 0
    # MathJax prints a command that it does not know in red.
    assert article.locator("mjx-merror, mjx-mtext[style*=red]").count() == 0
    text = article.inner_text()
    assert "$" not in text and "answer = ..." not in text

    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert article.evaluate(STICKS_OUT) == []
