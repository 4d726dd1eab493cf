"""Every slider of every explorer, from key press to finished picture, in JupyterLab."""

import sys
from collections.abc import Iterator
from statistics import median

import numpy as np

from fwer_lib import explorers
from fwer_lib.ui.controls import Slider

from .page import drag, fresh_lab, presses, watched

STOCK_WEBSOCKET = (
    "--ServerApp.kernel_websocket_connection_class="
    "jupyter_server.services.kernels.connection.channels.ZMQChannelsWebsocketConnection"
)
SLIDER = """
import ipywidgets as widgets
beta = widgets.FloatSlider(1.9, min=0.5, max=3, step=0.05, layout={"width": "90%"})
"""
LABEL = f"""{SLIDER}
label = widgets.Label("1.9")
beta.observe(lambda change: setattr(label, "value", str(change.new)), "value")
widgets.VBox([beta, label])
"""
# The peers draw chapter 5's figure with the explorer's own drawing code.
FIGURE = f"""{SLIDER}
import matplotlib.pyplot as plt
from fwer_lib.explorers._divergence import _draw

def new_figure():
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.5))
    update = _draw(*panels)
    for part in figure.findobj():
        part.set_animated(False)
    return figure, lambda beta: update(m=1e6, beta=beta, up_to=1e50, seed=1)
"""
INTERACT = f"""{FIGURE}
@widgets.interact(beta=beta)
def show(beta):
    new_figure()[1](beta)
    plt.show()
"""
IPYMPL = f"""%matplotlib widget{FIGURE}
with plt.ioff():
    figure, update = new_figure()
update(1.9)
beta.observe(lambda change: (update(change.new), figure.canvas.draw_idle()), "value")
widgets.VBox([beta, figure.canvas])
"""


def typical(lab, handle, settle=100):
    return median(time for _ in range(5) for end in presses(lab, handle, settle) for time in end)


def peer(lab, source, settle=100):
    with watched(lab, source) as output:
        handle = output.locator(".noUi-handle")
        return typical(lab, handle, settle), drag(lab, handle)


def each_slider(lab, name, *arguments):
    """(slider, ms at its slower end, pictures a second, whether the drag ended on its value)."""
    twin = getattr(explorers, name)(*arguments)
    twin = twin.view.explorer if name == "own_p_values" else twin
    sliders = {key: part for key, part in twin.controls.items() if isinstance(part, Slider)}
    with watched(lab, f"from fwer_lib import explorers\nexplorers.{name}(*{arguments})") as output:
        for key, handle in zip(sliders, output.locator(".noUi-handle").all(), strict=True):
            slower_end, rate = max(map(median, presses(lab, handle))), drag(lab, handle)
            twin.move(**{key: sliders[key].stops[-1]})
            caught_up = output.locator("[role=status]").inner_text().split() == twin.caption.split()
            title = f"{name}: {key}" + ", a million rows" * bool(arguments)
            print(f"{title}: {slower_end:.0f} ms, {rate:.0f} a second", file=sys.stderr)
            yield title, slower_end, rate, caught_up


def rows() -> Iterator[tuple[str, ...]]:
    with fresh_lab() as lab:
        big = lab.folder / "million.csv"
        np.savetxt(
            big, np.random.default_rng(0).uniform(size=10**6), "%.6g", header="p", comments=""
        )
        floors = [peer(lab, LABEL)]
        results = [row for name in explorers.__all__ for row in each_slider(lab, name)]
        results += each_slider(lab, "own_p_values", str(big))
        floors.append(peer(lab, LABEL))
        main = "from fwer_lib import explorers\nexplorers.divergence()"
        with watched(lab, main) as output:
            beta = output.locator(".noUi-handle").nth(1)
            ours = typical(lab, beta)
            prompt = drag(lab, beta)
        with watched(lab, "05_why_2.ipynb") as output:
            beta = output.locator(".noUi-handle").nth(1)
            in_chapter = typical(lab, beta)
        peers = {"`interact` with pyplot": (INTERACT, "8×"), "ipympl": (IPYMPL, "3×")}
        peer_times = {name: peer(lab, source, 400)[0] for name, (source, _) in peers.items()}
    with fresh_lab(STOCK_WEBSOCKET) as lab, watched(lab, main) as output:
        stock = drag(lab, output.locator(".noUi-handle").nth(1))

    floor, floor_rate = np.mean(floors, axis=0)
    slowest, choppiest = max(results, key=lambda r: r[1]), min(results, key=lambda r: r[2])
    for measure, time, target in [
        (f"median of {len(results)} sliders", median(row[1] for row in results), "≤ 2×"),
        (f"slowest slider ({slowest[0]})", slowest[1], "≤ 3×"),
        ("chapter 5's β, with the whole chapter on the page", in_chapter, "≤ 2×"),
    ]:
        times = f"{time:.0f} ms", f"{floor:.0f} ms"
        yield f"{measure}, against a `Label`", *times, f"{time / floor:.1f}×", target
    for name, time in peer_times.items():
        times = f"{ours:.0f} ms", f"{time:.0f} ms"
        yield f"chapter 5, against {name}", *times, f"{time / ours:.1f}× faster", peers[name][1]
    for measure, rate, other, target in [
        ("median drag, against a `Label`", median(row[2] for row in results), floor_rate, "≥ 0.5×"),
        (f"slowest drag ({choppiest[0]})", choppiest[2], floor_rate, "≥ 0.5×"),
        ("chapter 5 drag, against Jupyter's stock websocket", prompt, stock, "> 1×"),
    ]:
        yield measure, f"{rate:.0f} /s", f"{other:.0f} /s", f"{rate / other:.2f}×", target
    matched = f"{sum(row[3] for row in results)} of {len(results)}"
    yield "drags that show the last value 0.2 s after release", matched, "", "", "all"
