"""The shell of every explorer: settings in, picture and caption out."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from .controls import Control, Task
from .style import new_figure
from .view import View

Update = Callable[..., str]


class Explorer:
    """Controls, a figure and a caption. End a cell with one to show it.

    `draw` gets one matplotlib Axes for each panel and draws what holds still. It returns a
    function that takes the controls' values by name, moves the marks and returns the caption.
    """

    def __init__(self, draw: Callable[..., Update], panels: int = 2, **controls: Control) -> None:
        self.controls = controls
        self.values = {name: part.check(name, part.start) for name, part in controls.items()}
        self._draw, self._panels = draw, panels
        self._drawn: tuple[Figure, Update] | None = None
        self._caption = ""

    @property
    def figure(self) -> Figure:
        return (self._drawn or self._start())[0]

    @property
    def caption(self) -> str:
        if self._drawn is None:
            self._start()
        return self._caption

    def move(self, **values: Any) -> None:
        """Change some settings, as a slider would."""
        values = {name: self.controls[name].check(name, value) for name, value in values.items()}
        _, update = self._drawn or self._start()
        idle = {name: None for name, part in self.controls.items() if isinstance(part, Task)}
        self.values |= idle | values
        self._caption = update(**self.values)

    def save(self, path: str | Path) -> None:
        """Write the current picture as PDF, SVG or PNG, never over an existing file."""
        path, picture = Path(path), io.BytesIO()
        self.figure.savefig(picture, format=path.suffix.removeprefix("."), dpi=300)
        with path.open("xb") as file:
            file.write(picture.getvalue())

    def release(self) -> None:
        """Drop the figure until it is next needed: IPython keeps every cell's result for ever."""
        self._drawn = None

    def _start(self) -> tuple[Figure, Update]:
        figure = new_figure(self._panels)
        update = self._draw(*figure.axes)
        self._caption = update(**self.values)
        self._drawn = figure, update
        return self._drawn

    def _ipython_display_(self) -> None:
        View(self).show()
