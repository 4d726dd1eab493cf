"""An explorer on the page: its widgets, and what is saved for readers who have no kernel."""

import html
import re
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.display import display

from . import layers
from .controls import Slider, Task
from .lifetime import close_on_rerun, close_tree

if TYPE_CHECKING:
    from .explorer import Explorer

# The height of the window limits the width, so controls, picture and caption fit together.
WIDTH = {"width": "100%", "max_width": "max(130vh, 640px)"}
_CAPTION = (
    '<div role="status" style="font-size: 1.25em; line-height: 1.35; min-height: 2.7em">{}</div>'
)


class View:
    def __init__(self, explorer: "Explorer") -> None:
        self.explorer = explorer
        # One explorer may be shown twice, so each view remembers its own settings.
        self._values: dict[str, Any] = {}
        self.controls = {}
        sliders: list[widgets.Widget] = []
        buttons: list[widgets.Widget] = []
        for name, control in explorer.controls.items():
            self.controls[name] = control.widget(explorer.values[name], partial(self._move, name))
            (sliders if isinstance(control, Slider) else buttons).append(self.controls[name])
            if not isinstance(control, Task):
                self._values[name] = explorer.values[name]

        layer = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}
        self.still = widgets.Image(format="png", layout=layer | {"align_self": "flex-start"})
        # Marks and caption are one message of inline HTML, so they are painted in the same frame.
        self.moving = widgets.HTML(layout=layer)
        self.error = widgets.HTML(layout={"display": "none"})
        row = widgets.HBox(buttons, layout={"justify_content": "space-between"})
        picture = widgets.GridBox([self.still, self.moving], layout={"overflow": "hidden"})
        self.panel = widgets.VBox([*sliders, row, self.error, picture], layout=WIDTH)
        self._nothing = widgets.Box()
        self._limits: list[tuple[float, ...]] = []
        self._paint()

    def show(self) -> None:
        """A front end picks one form of each output, so the saved caption needs its own."""
        close_on_rerun(self.close)
        show_live(self.panel, {"image/png": self.whole})
        show_live(self._nothing, {"text/markdown": markdown_text(self.explorer.caption)})

    def close(self) -> None:
        close_tree(self.panel)
        close_tree(self._nothing)
        self.explorer.release()

    def _move(self, name: str, value: Any) -> None:
        if name in self._values:
            self._values[name] = value
        try:
            self.explorer.move(**self._values | {name: value})
            self._paint()
        except Exception as error:
            # ipywidgets would only log it, and the old picture would pass for the new one.
            self._report(f"This picture could not be drawn. {type(error).__name__}: {error}")
            raise
        if self.error.value:
            self._report("")

    def _paint(self) -> None:
        figure = self.explorer.figure
        limits = [axes.viewLim.bounds for axes in figure.axes]
        if limits != self._limits:
            self.still.value, self.whole = layers.still_and_whole(figure)
            self._limits = limits
        unbroken = re.sub(" ([=×]) ", r"&nbsp;\1&nbsp;", html.escape(self.explorer.caption))
        self.moving.value = layers.moving(figure) + _CAPTION.format(unbroken)

    def _report(self, message: str) -> None:
        self.error.value = message and alert(message)
        self.error.layout.display = None if message else "none"
        self.moving.layout.visibility = "hidden" if message else None


def alert(message: str) -> str:
    style = "color: var(--jp-error-color1, #c00); line-height: 1.4"
    return f'<div role="alert" style="{style}"><b>{html.escape(message)}</b></div>'


def markdown_text(text: str) -> str:
    """Text that Markdown and MathJax leave alone: a caption may hold the name of a user's file."""
    text = re.sub(r"[\\`*_<&~]|(?<=\])\(", lambda match: f"&#{ord(match[0])};", text)
    return text.replace("$", "<span>$</span>")


def show_live(widget: widgets.Widget, fallback: dict[str, Any]) -> None:
    """Display a widget, with what to show in its place on GitHub, in the book or unrun."""
    bundle = widget._repr_mimebundle_() | fallback
    del bundle["text/plain"]
    display(bundle, raw=True, metadata={"image/png": {"width": 900}})
