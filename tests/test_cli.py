import errno
import os
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from fwer_lib.cli import main

from .course import NOTEBOOKS


@pytest.fixture(autouse=True)
def launched(tmp_path, monkeypatch):
    """The options that JupyterLab would be started with. The browser tests start a real one."""
    options = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "mine")
    monkeypatch.setattr(LabApp, "launch_instance", options.extend)
    return options


def test_only_missing_notebooks_are_copied(tmp_path, capsys, launched):
    work = tmp_path / "my course/05_why_2.ipynb"
    work.parent.mkdir()
    work.write_text("my work")
    main(["--copy-only", "my course"])
    assert work.read_text() == "my work" and not launched
    assert sorted(path.name for path in work.parent.iterdir()) == list(NOTEBOOKS)
    words = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert words == ["copied"] * 5 + ["kept"] + ["copied"] * 6


def test_options_go_to_jupyterlab_and_are_not_taken_for_the_folder(tmp_path, launched):
    main(["--port", "9000", "--no-browser"])
    assert launched[0] == str(tmp_path / "fwer-course")
    assert launched[-3:] == ["--port", "9000", "--no-browser"]
    assert os.environ["JUPYTER_CONFIG_PATH"].startswith("mine" + os.pathsep)


def test_a_folder_after_the_options_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--no-browser", "notes"])
    assert "put the folder first" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_an_unwritable_folder_names_the_cause(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"cannot write to file.inside: Not a directory"):
        main(["file/inside"])


def test_a_failure_to_open_never_removes_a_students_file(tmp_path, monkeypatch):
    work = tmp_path / "00_start_here.ipynb"
    work.write_text("my work")

    def refuse(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Too many open files"):
        patch.setattr(Path, "open", refuse)
        main([".", "--copy-only"])
    assert work.read_text() == "my work"
