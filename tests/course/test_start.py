"""`lessons start`, here and from a built wheel."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import psutil
import pytest

from lessons_lib.course import cli
from lessons_lib.course.notebooks import NOTEBOOKS, copy_notebooks
from lessons_lib.course.start import jupyter_arguments

ROOT = Path(__file__).parents[2]
FIRST = "00-start-here.ipynb"
EXTENSION = Path("lessons_lib/explore/jupyter/extension")
SHARED = Path("share/jupyter/labextensions/least-squares-live")


def notebooks_in(folder):
    paths = [path.relative_to(folder) for path in folder.rglob("*.ipynb")]
    return {path.as_posix() for path in paths if ".ipynb_checkpoints" not in path.parts}


def test_a_student_gets_the_lessons_and_homework_but_no_master(tmp_path):
    assert cli.main(["start", str(tmp_path), "--copy-only"]) == 0
    assert {FIRST, "homework/homework-1.ipynb"} <= notebooks_in(tmp_path)
    assert notebooks_in(NOTEBOOKS) - notebooks_in(tmp_path) >= {"instructor/homework-1.ipynb"}
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == ["homework"]


def test_work_is_kept_and_a_deleted_notebook_comes_back(tmp_path):
    *_, last = copy_notebooks(tmp_path)
    (tmp_path / FIRST).write_text("my work")
    last.unlink()
    assert copy_notebooks(tmp_path) == [last]
    assert (tmp_path / FIRST).read_text() == "my work"


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ([], "least-squares-live", []),
        (["--port", "9000"], "least-squares-live", ["--port", "9000"]),
        (["mine", "--no-browser"], "mine", ["--no-browser"]),
    ],
)
def test_options_after_the_folder_are_jupyters(words, folder, options):
    args = cli.parse(["start", *words])
    assert (args.folder, args.jupyter_options) == (Path(folder), options)


@pytest.mark.parametrize("option", [["--ip", "::1"], ["--ServerApp.ip=::1"]])
def test_a_users_option_replaces_our_default(tmp_path, option):
    assert "--ServerApp.ip=127.0.0.1" in jupyter_arguments(tmp_path, [])
    assert "--ServerApp.ip=127.0.0.1" not in jupyter_arguments(tmp_path, option)


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["notes.txt"], "is a file"), (["--no-browser", "mine"], "put the folder first")],
)
def test_a_mistake_gets_one_line_and_writes_nothing(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").touch()
    assert cli.main(["start", *words]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and os.listdir() == ["notes.txt"]


def test_a_missing_teach_extra_is_named(tmp_path):
    code = "import sys; sys.modules['markdown_it'] = None; from lessons_lib.course.cli import main"
    command = [sys.executable, "-c", f"{code}; sys.exit(main())", "site", "--out", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "needs the `teach` extra" in done.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The package as `pip install` leaves it, in a folder away from the checkout."""
    target = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, ROOT]
    subprocess.run(pip, check=True)
    return target


def test_the_wheel_carries_every_notebook(installed):
    assert notebooks_in(installed / "lessons_lib" / "notebooks") == notebooks_in(NOTEBOOKS)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_the_wheel_carries_the_extension_and_the_whole_library(installed):
    assert contents(installed / SHARED) == contents(ROOT / EXTENSION) != {}
    library = {path for path in contents(ROOT / "lessons_lib") if "__pycache__" not in path.parts}
    lacking = library - set(contents(installed / "lessons_lib"))
    assert [path for path in lacking if not ("lessons_lib" / path).is_relative_to(EXTENSION)] == []


def test_an_editable_install_carries_the_extension_too(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--ignore-installed"]
    subprocess.run([*pip, "--prefix", tmp_path, "-e", ROOT], check=True)
    assert contents(tmp_path / SHARED) == contents(ROOT / EXTENSION)
    assert [link.read_text().strip() for link in tmp_path.glob("**/*.pth")] == [str(ROOT)]
    assert not list(tmp_path.glob("**/lessons_lib"))  # it would hide the checkout's


def test_an_installed_course_puts_no_notebook_in_the_sites_wheel(installed, tmp_path):
    code = (
        "import pathlib, zipfile; from lessons_lib.course.site.wheels import pack_library;"
        "print(*zipfile.ZipFile(pack_library(pathlib.Path())).namelist())"
    )
    environment = os.environ | {"PYTHONPATH": str(installed)}
    names = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert b"lessons_lib/__init__.py" in names and b".ipynb" not in names


def listening(process):
    assert process.poll() is None
    return {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN}


def test_an_installed_course_is_served_on_loopback_behind_a_token(installed, tmp_path):
    (installed / "lessons_lib" / "notebooks" / "99-only-in-the-wheel.ipynb").write_text("{}")
    home = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME")}
    server = psutil.Popen(
        [sys.executable, "-m", "lessons_lib.course.cli", "start", "my course", "--no-browser"],
        cwd=tmp_path,
        env=os.environ | home | {"PYTHONPATH": str(installed)},
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        address = re.compile(rf"(http://127\.0\.0\.1:\d+)/lab/tree/{FIRST}\?token=(\w+)")
        base, token = next(filter(None, map(address.search, server.stderr))).groups()
        while not listening(server):  # Jupyter prints its address a moment early
            time.sleep(0.1)
        assert listening(server) == {"127.0.0.1"}
        listing = json.load(urlopen(f"{base}/api/contents?token={token}"))["content"]
        assert {FIRST, "99-only-in-the-wheel.ipynb"} <= {item["name"] for item in listing}
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{base}/api/contents")
        # Or a browser would keep the extension's old code after an update.
        package = json.loads((ROOT / EXTENSION / "package.json").read_text())
        entry = f"{package['name']}/{package['jupyterlab']['_build']['load']}"
        with urlopen(f"{base}/lab/extensions/{entry}?token={token}") as response:
            assert response.headers["Cache-Control"] == "no-cache"
    finally:
        server.terminate()
        server.communicate()
        (installed / "lessons_lib" / "notebooks" / "99-only-in-the-wheel.ipynb").unlink()


@pytest.mark.skipif(sys.platform == "win32", reason="snaps are for Linux")
def test_a_snap_browser_can_read_the_redirect_file_and_no_other_user_can(tmp_path):
    home, programs, opened = tmp_path / "home", tmp_path / "bin", tmp_path / "opened"
    home.mkdir()
    programs.mkdir()
    for name in "snap", "browser":
        (programs / name).write_text(f'#!/bin/sh\necho "$@" > "{opened}"')
        (programs / name).chmod(0o755)
    ubuntu = {"HOME": str(home), "PATH": str(programs), "BROWSER": "browser"}
    command = [sys.executable, "-m", "lessons_lib.course.cli", "start", tmp_path / "course"]
    server = subprocess.Popen(command, env=ubuntu, cwd=ROOT)
    try:
        while not (opened.exists() and opened.read_text()):
            assert server.poll() is None
            time.sleep(0.1)
        page = Path(urlsplit(opened.read_text().strip()).path)
        # A snap may read what is in the home folder, except under a name there that is hidden.
        assert not page.relative_to(home).parts[0].startswith(".")
        assert page.parent.stat().st_mode & 0o077 == 0
        address = re.search(r'href="(http://127.0.0.1:[^"]+)"', page.read_text())[1]
        assert FIRST in address and "token=" in address
        assert b"jupyter-config-data" in urlopen(address).read()
    finally:
        server.send_signal(signal.SIGHUP)  # the terminal is closed
        server.wait()
    assert [path.name for path in home.iterdir() if not path.name.startswith(".")] == []
