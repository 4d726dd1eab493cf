"""ipywidgets keeps a widget until it is closed, so running a cell again must close the old."""

import gc
from collections.abc import Callable

import ipywidgets as widgets
from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo

_closers: dict[str, list[Callable[[], None]]] = {}


def close_on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is now running is next run."""
    shell = get_ipython()
    request = getattr(shell, "parent_header", {})
    if shell and (cell := request.get("metadata", {}).get("cellId")):
        shell.events.register("pre_run_cell", _before_cell)  # registering twice does nothing
        _closers.setdefault(cell, []).append(close)


def close_tree(widget: widgets.Widget) -> None:
    """Close a widget with its children, layout and style, which are widgets too."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_tree(part)
    widget.close()


def _before_cell(info: ExecutionInfo) -> None:
    closers = _closers.pop(info.cell_id or "", None)
    if closers:
        while closers:
            closers.pop()()
        gc.collect()  # a figure is a cycle that holds megabytes
