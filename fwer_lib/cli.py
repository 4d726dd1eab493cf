"""`fwer-lab`: copy the course to a folder and open it in JupyterLab."""

import argparse
import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent
START_PAGE = "00_start_here.ipynb"


def course_notebooks() -> list[Path]:
    """Inside the package in a wheel, and beside it in a clone."""
    inside = PACKAGE / "notebooks"
    return sorted((inside if inside.is_dir() else PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_missing(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in course_notebooks():
        target = folder / notebook.name
        try:
            file = target.open("xb")
        except FileExistsError:
            print(f"kept    {target}", flush=True)
            continue
        try:
            with file:
                file.write(notebook.read_bytes())
        except OSError:
            target.unlink()  # or half a notebook would be kept next time, as the student's work
            raise
        print(f"copied  {target}", flush=True)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="fwer-lab",
        usage="%(prog)s [FOLDER] [--copy-only] [JupyterLab options]",
        description="Copy any missing notebooks to FOLDER (default: fwer-course), never over "
        "an existing file, and open JupyterLab there. Other options go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help="stop after copying")
    arguments, options = parser.parse_known_args(argv)
    # Only a leading word is the folder: in `--port 9000`, 9000 is not.
    named = bool(options) and not options[0].startswith("-")
    folder = Path(options.pop(0) if named else "fwer-course").expanduser()
    for before, word in zip(["=", *options], options, strict=False):
        takes_value = before.startswith("-") and "=" not in before and before not in _lab_flags()
        if not word.startswith("-") and not takes_value:
            parser.error(f"put the folder first, as in: fwer-lab {word} [options]")
    try:
        copy_missing(folder)
    except OSError as error:
        sys.exit(f"fwer-lab: cannot write to {folder}: {error.strerror}")
    if not arguments.copy_only:
        _open_lab(folder.resolve(), options)


def _lab_flags() -> set[str]:
    """JupyterLab's options that take no value."""
    from jupyterlab.labapp import LabApp

    return {f"{dashes}{flag}" for flag in LabApp.flags for dashes in ("-", "--")}


def _open_lab(folder: Path, options: list[str]) -> None:
    # Through the environment, so the user's own Jupyter configuration is never written to.
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(PACKAGE / "jupyter")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([str(folder), f"--LabApp.default_url=/lab/tree/{START_PAGE}", *options])
