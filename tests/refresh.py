"""Save the outputs that nbval compares with: `python tests/refresh.py [NOTEBOOK …]`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from fwer_lib.jupyter import keep_pictures_only

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=120, record_timing=False, coalesce_streams=True).execute()
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    keep_pictures_only(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(path)
        print("refreshed", path)
