"""The guards, tried on files and a loopback server that these tests set up."""

import socket
import sys
from contextlib import closing

import pytest

from lessons_lib.course.cli import main
from lessons_lib.course.marking import sandbox
from lessons_lib.course.marking.kernel import Confinement, Kernel, Stopped
from tests.course.marking.classroom import FULL, Work, grade, needs_sandbox, points


@pytest.fixture(scope="module", params=["trusted", pytest.param("sandboxed", marks=needs_sandbox)])
def kernel(request):
    """Each attempt must succeed when trusted, or its failure in the sandbox would prove nothing."""
    command = sandbox.bubblewrap([]) if request.param == "sandboxed" else []
    with closing(Kernel(Confinement(command, 10), "ana", {})) as kernel:
        yield kernel


def is_refused(kernel, source):
    return "error" in kernel.run(source)


def test_the_lecturers_files_cannot_be_read_or_changed(kernel, tmp_path):
    private = tmp_path / "marks.txt"
    private.write_text("private")
    sandboxed = bool(kernel.confinement.sandbox)
    assert is_refused(kernel, f"open({str(private)!r}).read()") == sandboxed
    assert is_refused(kernel, f"open({str(private)!r}, 'w').close()") == sandboxed
    assert private.read_text() == ("private" if sandboxed else "")


def test_there_is_no_network(kernel):
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempt = f"import socket; socket.create_connection({server.getsockname()}, 2).close()"
        assert is_refused(kernel, attempt) == bool(kernel.confinement.sandbox)


def test_a_student_has_a_scratch_folder(kernel):
    assert not is_refused(kernel, "open('figure.txt', 'w').write('fine')")


@needs_sandbox
def test_private_paths_stay_hidden_inside_pythons_folders(tmp_path, monkeypatch):
    for name in ("public.txt", "master.ipynb", "handed-in/ben.ipynb", "notebooks/master.ipynb"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("text")
    visible = [*sandbox.python_paths(), tmp_path]
    monkeypatch.setattr(sandbox, "python_paths", lambda: visible)
    monkeypatch.setattr(sandbox, "NOTEBOOKS", tmp_path / "notebooks")  # as in a wheel
    monkeypatch.setenv("LECTURERS_TOKEN", "secret")
    command = sandbox.bubblewrap([tmp_path / "master.ipynb", tmp_path / "handed-in"])
    with closing(Kernel(Confinement(command, 10), "ana", {})) as kernel:
        kernel.run(f"import os, pathlib; here = pathlib.Path({str(tmp_path)!r})")
        assert not is_refused(kernel, "assert (here / 'public.txt').read_text()")
        for name in ("master.ipynb", "handed-in/ben.ipynb", "notebooks/master.ipynb"):
            assert is_refused(kernel, f"assert (here / {name!r}).read_text()")
        assert is_refused(kernel, "(here / 'public.txt').write_text('changed')")
        assert is_refused(kernel, "os.environ['LECTURERS_TOKEN']")


@needs_sandbox
def test_disk_processes_and_replies_are_limited():
    with closing(Kernel(Confinement(sandbox.bubblewrap([]), 10), "ana", {})) as kernel:
        reply = kernel.run("for i in range(10): open(str(i), 'wb').write(bytes(10**7))")
        assert "No space left" in reply["text"]
        crowd = "[p.wait() for p in [subprocess.Popen(['sleep', '5']) for _ in range(20)]]"
        with pytest.raises(Stopped, match="more than 16 processes"):
            kernel.run(f"import subprocess; {crowd}")
        kernel.run("answer = 'x' * 10**7")
        with pytest.raises(Stopped, match="too large"):
            kernel.ask("get", "answer")


def test_without_a_sandbox_nothing_runs_unless_it_is_trusted(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sandbox.shutil, "which", lambda _: None)
    trace, out = tmp_path / "ran", tmp_path / "out"
    work = Work("ana").insert("set-up", f"open({str(trace)!r}, 'w')").save(tmp_path / "ana.ipynb")
    assert main(["homework", "grade", "2", str(work), "--out", str(out)]) == 1
    assert "--trust-submissions" in capsys.readouterr().err
    assert not trace.exists() and not out.exists()
    assert points(grade(work, out, "--trust-submissions")["ana.ipynb"]) == FULL
    assert trace.exists()


@pytest.mark.parametrize(
    ("version", "apparmor", "cause"),
    [("0.6.1", "0", "0.6.1 is too old"), ("0.9.0", "1", "AppArmor"), ("0.12.0", "0", "namespaces")],
)
@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for bubblewrap is a shell script")
def test_the_real_cause_of_a_failure_is_named(tmp_path, monkeypatch, version, apparmor, cause):
    program = tmp_path / "bwrap"
    program.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo bubblewrap {version}\n')
    program.chmod(0o755)
    (tmp_path / "setting").write_text(apparmor)
    monkeypatch.setattr(sandbox.shutil, "which", lambda _: str(program))
    monkeypatch.setattr(sandbox, "APPARMOR_SETTING", tmp_path / "setting")
    with pytest.raises(ValueError, match=cause):
        sandbox.bubblewrap([])


def test_a_marker_that_cannot_start_costs_no_student_marks():
    with closing(Kernel(Confinement(["false"], 10), "ana", {})) as kernel, pytest.raises(OSError):
        kernel.run("1")
