"""Time pictures inside the browser."""

import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

from tests.lab import chromium, running_lab

# A picture is finished when its new images are decoded and the browser has painted the next frame.
WATCH = """output => {
    window.watcher?.disconnect();
    window.painted = [];
    window.finish = async () => {
        const loading = [...output.querySelectorAll('img')].filter(image => !image.complete);
        await Promise.allSettled(loading.map(image => image.decode()));
        requestAnimationFrame(frame => setTimeout(() => painted.push([frame, performance.now()])));
    };
    const echo = change => (change.target.closest?.('.widget-slider'));
    window.watcher = new MutationObserver(changes => changes.every(echo) || finish());
    watcher.observe(output, {subtree: true, childList: true, attributeFilter: ['src']});
    if (window.pressed === undefined) {
        window.pressed = 0;
        addEventListener('keydown', event => { pressed = event.timeStamp; painted = []; }, true);
        const draw = CanvasRenderingContext2D.prototype.drawImage;  // ipympl paints a canvas
        CanvasRenderingContext2D.prototype.drawImage = function (...args) {
            draw.apply(this, args);
            finish();
        };
    }
}"""


@contextmanager
def fresh_lab(*options):
    with (
        tempfile.TemporaryDirectory() as home,
        chromium() as browser,
        running_lab(browser, Path(home), *options) as lab,
    ):
        yield lab


def write_notebook(lab, source):
    name = f"bench_{time.monotonic_ns()}.ipynb"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / name)
    return name


@contextmanager
def watched(lab, source):
    """Run a chapter, or some code alone in a notebook, and give its first output with sliders."""
    notebook = lab.run(source if source.endswith(".ipynb") else write_notebook(lab, source))
    output = notebook.locator(".jp-Cell-outputArea:has(.noUi-handle)").first
    lab.show(output.locator(".noUi-handle").first)
    lab.page.wait_for_timeout(700)
    output.evaluate(WATCH)
    yield output
    lab.close()


def press(lab, handle, key, settle=100):
    """Milliseconds from the key to the last thing that it causes to be painted."""
    handle.press(key)
    # Waiting outside the page leaves the browser alone; the jitter spreads presses over a frame.
    time.sleep((settle + random.uniform(0, 17)) / 1000)
    lab.page.wait_for_function("painted.length")
    return lab.page.evaluate("painted.at(-1)[1] - pressed")


def presses(lab, handle, settle=100):
    """Times for six new values at the low end of a slider, and six at the high end."""
    ends = []
    for jump, key in [("Home", "ArrowRight"), ("End", "ArrowLeft")]:
        handle.press(jump)
        time.sleep(3 * settle / 1000)
        ends.append([press(lab, handle, key, settle) for _ in range(6)])
    return ends


def drag(lab, handle):
    """Sweep to and fro for two seconds, ending at the top. Returns pictures a second."""
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    handle.hover()
    lab.page.mouse.down()
    lab.page.evaluate("painted = []")
    start, step = time.monotonic(), 0
    while time.monotonic() < start + 2:
        step += 1  # a twelfth of the track reaches a new stop on every slider
        lab.page.mouse.move(track["x"] + track["width"] * abs(step % 24 - 12) / 12, track["y"])
    frames = lab.page.evaluate("new Set(painted.map(([frame]) => frame)).size")
    lab.page.mouse.move(track["x"] + track["width"] + 20, track["y"])
    lab.page.mouse.up()
    time.sleep(0.2)
    return frames / 2
