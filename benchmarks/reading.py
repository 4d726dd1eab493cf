"""Reading a results file, beside `pandas.read_csv` told the right options."""

import gzip
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from fwer_lib.tables import read_p_values

from .timing import seconds

Row = tuple[str, str, str, str, str]

# File name, and what pandas has to be told about it.
KINDS: dict[str, tuple[str, dict[str, Any]]] = {
    "CSV": ("plain.csv", {}),
    "5% NA": ("missing.csv", {}),
    "decimal commas": ("commas.csv", {"sep": ";", "decimal": ","}),
    "gzip": ("plain.csv.gz", {}),
    "aligned spaces": ("aligned.assoc", {"sep": r"\s+"}),
}
# A new process for each size, so that neither reuses the memory of the other.
_ONE_READ = """
import sys, time, tracemalloc, bs4, pandas
from fwer_lib.tables import read_p_values
start = time.perf_counter()
read_p_values(sys.argv[1])
elapsed = time.perf_counter() - start
tracemalloc.start()
read_p_values(sys.argv[1])
print(elapsed, tracemalloc.get_traced_memory()[1])
"""


def write(folder: Path, kind: str, size: int) -> Path:
    """A table like PLINK's; past 10⁵ rows, the same rows again."""
    name, options = KINDS[kind]
    rng = np.random.default_rng(0)
    lines = [["CHR", "SNP", "BP", "A1", "BETA", "SE", "P"]]
    for i, (beta, se, p) in enumerate(rng.random((min(size, 10**5), 3)).tolist()):
        shown = "NA" if kind == "5% NA" and i % 20 == 0 else f"{p:.6g}"
        lines.append(["1", f"rs{i}", f"{i * 997}", "A", f"{beta - 0.5:.4g}", f"{se:.4g}", shown])
    if kind == "aligned spaces":
        text = "".join("".join(f"{cell:>12}" for cell in line) + "\n" for line in lines)
    else:
        text = "".join(options.get("sep", ",").join(line) + "\n" for line in lines)
    header, body = text.replace(".", options.get("decimal", ".")).encode().split(b"\n", 1)
    data = header + b"\n" + body * max(1, size // 10**5)
    path = folder / name
    path.write_bytes(gzip.compress(data, 1) if kind == "gzip" else data)
    return path


def _beside_pandas(folder: Path, kind: str, size: int, target: str) -> Iterator[Row]:
    path = write(folder, kind, size)
    ours = seconds(partial(read_p_values, path))
    for label, usecols in (("all columns", None), ("usecols", ["P"])):
        peer = seconds(partial(pd.read_csv, path, usecols=usecols, **KINDS[kind][1]))
        yield (
            f"read {size:,} rows, {kind}",
            f"{ours * 1e3:,.1f} ms",
            f"{peer * 1e3:,.1f} ms (read_csv, {label})",
            f"{ours / peer:.2f}×",
            target,
        )


def _time_and_peak(path: Path) -> list[float]:
    output = subprocess.check_output([sys.executable, "-c", _ONE_READ, path], text=True)
    return [float(word) for word in output.split()]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield from _beside_pandas(folder, "CSV", 20, "about 1×")
        for kind in KINDS:
            yield from _beside_pandas(folder, kind, 10**6, "≤ 2×")
        small, large = (_time_and_peak(write(folder, "CSV", size)) for size in (10**6, 10**7))
        for i, (measure, scale, unit) in enumerate((("time", 1, "s"), ("peak memory", 1e6, "MB"))):
            yield (
                f"read 10,000,000 rows, {measure}",
                f"{large[i] / scale:,.1f} {unit}",
                f"{small[i] / scale:,.1f} {unit} (ours, 1,000,000 rows)",
                f"{large[i] / small[i]:.1f}×",
                "about 10×",
            )
