"""A figure in two layers: still axes as a PNG, and the moving marks as a small SVG."""

import io

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from PIL import Image

SHARP_DPI = 180
SVG_DPI = 72


def still_and_whole(figure: Figure) -> tuple[bytes, bytes]:
    """PNGs without the moving marks and with them, from one drawing of the axes."""
    figure.set_dpi(SHARP_DPI)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    still = _png(canvas)
    for mark in _marks(figure):
        figure.draw_artist(mark)
    return still, _png(canvas)


def moving(figure: Figure) -> str:
    """The moving marks alone, as an SVG element of the figure's shape."""
    figure.dpi = SVG_DPI
    width, height = figure.get_size_inches() * SVG_DPI
    text = io.StringIO()
    renderer = RendererSVG(width, height, text)
    for mark in _marks(figure):
        mark.draw(renderer)
    renderer.finalize()
    # matplotlib's heading ends with a style sheet, which inside a page would apply to all of it.
    _, body = text.getvalue().split("</defs>", 1)
    return f'<svg viewBox="0 0 {width:g} {height:g}" stroke-linejoin="round" display="block">{body}'


def _marks(figure: Figure) -> list[Artist]:
    marks = [mark for axes in figure.axes for mark in axes.get_children() if mark.get_animated()]
    return sorted(marks, key=Artist.get_zorder)


def _png(canvas: FigureCanvasAgg) -> bytes:
    # A palette makes the file a third of the size, and is quicker to compress.
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    file = io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "png")
    return file.getvalue()
