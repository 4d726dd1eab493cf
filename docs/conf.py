"""The book: `uv run --group book sphinx-build -W -c docs notebooks _build/book`."""

import html
import json
import shutil

project = html_title = "Multiple testing"
root_doc = "00_start_here"
include_patterns = ["[0-9][0-9]_*.ipynb"]
extensions = ["myst_nb", "sphinx-mathjax-offline"]

myst_enable_extensions = ["dollarmath"]
nb_execution_mode = "off"
# A chapter saved from JupyterLab holds widgets, which need the network: show their pictures.
nb_ipywidgets_js = {}
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

html_theme = "sphinx_book_theme"
html_theme_options = {
    "home_page_in_toc": True,
    "use_download_button": False,
    "navbar_persistent": [],  # The sidebar already has a search box.
}
html_static_path = ["book.css"]
html_css_files = ["book.css"]
html_show_copyright = False

CONTENTS = "```{toctree}\n:hidden:\n:glob:\n\n*\n```"


def prepare(app, name, source):
    """Add what only the book needs, so the notebooks stay plain Jupyter."""
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if caption := output.get("data", {}).get("text/markdown"):
                cell["metadata"]["mystnb"] = {"image": {"alt": html.unescape("".join(caption))}}
    if name == root_doc:
        contents = {"cell_type": "markdown", "id": "contents", "metadata": {}, "source": CONTENTS}
        notebook["cells"].append(contents)
    source[0] = json.dumps(notebook)


def add_index(app, error):
    if not error:
        shutil.copy(app.outdir / f"{root_doc}.html", app.outdir / "index.html")


def setup(app):
    app.connect("source-read", prepare)
    app.connect("build-finished", add_index)
