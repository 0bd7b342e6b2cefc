"""run.py's decisions, on a tiny project that installs with no network; and the pins it installs."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from itertools import product
from pathlib import Path, PureWindowsPath
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
RUN = runpy.run_path(str(ROOT / "run.py"))
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = SETTINGS["project"]

# Stands in for each program that run.py calls: says how it was called, and fails if told to.
REPORTER = """import os, sys
print("CALLED", __spec__.name, *sys.argv[1:])
sys.exit(3 if os.environ.get("FAIL") == __spec__.name else 0)
"""


def write_wheel(folder, version):
    info = f"tools-{version}.dist-info"
    files = {
        **{f"{name}.py": REPORTER for name in ("playwright", "ruff", "mypy", "pytest")},
        "lessons_lib/course/cli.py": REPORTER,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: tools\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in files)
    with ZipFile(folder / f"tools-{version}-py3-none-any.whl", "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)


def require(project, version, name="requirements.txt"):
    (project / name).write_text(f"--no-index\n--find-links .\ntools=={version}\n")


def run(project, *arguments, before="", **variables):
    """`before` is code that makes this Python look like another."""
    script = f"{before}\nimport runpy, sys; del sys.argv[0]\n"
    script += "runpy.run_path(sys.argv[0], run_name='__main__')"
    command = [sys.executable, "-c", script, project / "run.py", *arguments]
    environment = os.environ | {"PYTHONPATH": ""} | variables
    return subprocess.run(
        command, env=environment, cwd=project.parent, capture_output=True, text=True
    )


def calls(done):
    lines = done.stdout.splitlines()
    return [line.removeprefix("CALLED ") for line in lines if line.startswith("CALLED")]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = tmp_path_factory.mktemp("run") / "a folder with spaces"
    (project / "tests").mkdir(parents=True)
    shutil.copy(ROOT / "run.py", project)
    (project / "pyproject.toml").touch()
    for version in (1, 2):
        write_wheel(project, version)
    require(project, 1)
    require(project, 1, "tests/requirements.txt")
    return project


def installed(project):
    return [path.name for path in project.glob(".venv/**/tools-*.dist-info")]


def test_a_second_start_installs_nothing(project):
    require(project, 1)
    assert run(project).returncode == 0
    again = run(project, "--port", "9000")
    assert again.stdout.splitlines() == [
        "CALLED lessons_lib.course.cli start notebooks --port 9000"
    ]


def test_changed_requirements_are_installed(project):
    for version in (2, 1):
        require(project, version)
        run(project)
        assert installed(project) == [f"tools-{version}.dist-info"]


def test_a_failed_install_starts_nothing_and_is_tried_again(project):
    require(project, 3)
    failed = run(project)
    assert failed.returncode != 0 and calls(failed) == []
    write_wheel(project, 3)
    assert run(project).returncode == 0
    assert installed(project) == ["tools-3.dist-info"]


def test_a_package_left_half_installed_is_installed_again(project):
    require(project, 1)
    run(project)
    for lost in ("installed-*", "**/tools-*/INSTALLER", "**/lessons_lib/course/cli.py"):
        for path in list(project.glob(f".venv/{lost}")):
            path.unlink()
    assert calls(run(project)) == ["lessons_lib.course.cli start notebooks"]


def test_a_changed_extension_is_installed_again_but_not_for_a_file_managers_litter(project):
    require(project, 1)
    extension = project / RUN["EXTENSION"].relative_to(ROOT)
    extension.mkdir(parents=True)
    (extension / "plugin.js").write_text("old")
    run(project)
    (extension / ".DS_Store").touch()
    assert "Installing" not in run(project).stdout
    (extension / "plugin.js").write_text("new")
    assert "Installing" in run(project).stdout
    assert list(SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["shared-data"]) == [
        extension.relative_to(project).as_posix()
    ]


def test_an_environment_whose_python_was_replaced_is_made_again(project):
    require(project, 1)
    run(project)
    [packages] = project.glob(".venv/[Ll]ib/**/site-packages")
    packages.rename(packages.with_name("those-of-the-old-python"))
    assert calls(run(project)) == ["lessons_lib.course.cli start notebooks"]
    shutil.rmtree(packages.with_name("those-of-the-old-python"))


def test_a_kernel_finds_the_library_with_no_pth_file(project):
    """As in a Mac's iCloud folders, where Python skips the one that pip wrote."""
    require(project, 1)
    run(project)
    (project / "only_in_the_checkout.py").write_text("print('CALLED by the kernel')")
    [server] = project.glob(".venv/[Ll]ib/**/lessons_lib/course/cli.py")
    kernel = "[sys.executable, '-c', 'import only_in_the_checkout']"
    server.write_text(f"import subprocess, sys; subprocess.run({kernel}, cwd='tests')")
    done = run(project)
    server.write_text(REPORTER)
    assert calls(done) == ["by the kernel"]


@pytest.mark.parametrize(
    ("before", "kind"),
    [
        ("import platform; platform.python_version_tuple = lambda: ('3', '16')", "Python 3.16"),
        ("import platform; platform.python_version_tuple = lambda: ('3', '9')", "Python 3.9"),
        ("import platform; platform.python_implementation = lambda: 'PyPy'", "PyPy"),
        ("import sys; sys.maxsize = 2**31 - 1", "32-bit"),
        ("import sysconfig; sysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1", "free-threaded"),
    ],
)
def test_a_python_with_no_wheels_is_refused_before_anything_is_made(tmp_path, before, kind):
    shutil.copy(ROOT / "run.py", tmp_path)
    done = run(tmp_path, before=before)
    assert done.returncode == 1 and kind in done.stderr and "3.11 to 3.15" in done.stderr
    assert os.listdir(tmp_path) == ["run.py"]


def test_a_package_with_no_wheel_is_not_compiled(project, tmp_path):
    (tmp_path / "tools-9").mkdir()
    (tmp_path / "tools-9" / "setup.py").touch()
    shutil.make_archive(project / "tools-9", "gztar", tmp_path, "tools-9")
    require(project, 9)
    done = run(project)
    assert "No matching distribution found for tools==9" in done.stderr
    assert "use another Python" in done.stderr and "tools-9.tar.gz" not in done.stdout


@pytest.mark.parametrize("length", [20, 70, 80, 100, 180])
def test_every_installed_file_fits_a_windows_path(length, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: Path("C:/Users/a-rather-long-account-name"))
    root = Path("C:/" + "x" * length)
    packages = PureWindowsPath(RUN["environment_folder"](root, "win32"), "Lib", "site-packages")
    pinned = pins("tests/requirements.txt")
    longest = max(
        len(line.partition(",")[0])
        for package in distributions()
        if canonicalize_name(package.name) in pinned
        for line in (package.read_text("RECORD") or "").splitlines()
    )
    assert len(str(packages)) + 1 + longest < 260
    assert packages.is_relative_to(root) == (length <= 70)
    assert RUN["environment_folder"](root, "linux") == root / ".venv"


def test_the_test_command_fetches_a_browser_if_need_be_then_lints_and_tests(project):
    assert calls(run(project, "test", "-k", "slope", PATH="")) == [
        "playwright install chromium",
        "ruff check",
        "ruff format --check",
        "mypy",
        "pytest -n 2 --dist loadfile -k slope",
    ]


def test_a_browser_on_path_is_used_and_a_failing_step_fails_the_run(project, tmp_path):
    (tmp_path / ("chromium.exe" if os.name == "nt" else "chromium")).touch(mode=0o755)
    done = run(project, "test", PATH=str(tmp_path), FAIL="mypy")
    assert calls(done) == ["ruff check", "ruff format --check", "mypy"]
    assert done.returncode == 3


def pins(name, python=RUN["PYTHONS"][0]):
    """The version of each package that this Python gets, on Linux."""
    machine = {"python_full_version": f"{python}.0", "sys_platform": "linux", "os_name": "posix"}
    lines = (ROOT / name).read_text().splitlines()
    pinned = [Requirement(line) for line in lines if not line.startswith(("#", "-e"))]
    return {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in pinned
        if not pin.marker or pin.marker.evaluate(machine)
    }


@pytest.mark.parametrize(
    ("name", "extras"), [("requirements.txt", []), ("tests/requirements.txt", ["teach", "dev"])]
)
def test_every_dependency_is_pinned_within_its_range(name, extras):
    optional = [line for extra in extras for line in PROJECT["optional-dependencies"][extra]]
    requirements = map(Requirement, PROJECT["dependencies"] + optional)
    for wanted, pinned in product(requirements, [pins(name, python) for python in RUN["PYTHONS"]]):
        if wanted.name != PROJECT["name"]:
            version = pinned.get(canonicalize_name(wanted.name))
            assert version and version in wanted.specifier, f"{wanted}: run python -m tests.pin"


@pytest.mark.parametrize("python", RUN["PYTHONS"])
def test_the_tests_run_on_the_versions_that_students_get(python):
    students, tests = pins("requirements.txt", python), pins("tests/requirements.txt", python)
    assert students.items() <= tests.items()


@pytest.mark.parametrize(
    "skip",
    ["def test(): pytest.skip('no tool')", "pytest.skip('no tool', allow_module_level=True)"],
)
def test_ci_fails_on_a_skip(tmp_path, skip):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_passes.py").write_text("def test(): pass")
    (tmp_path / "test_skips.py").write_text(f"import pytest\n{skip}")
    for ci in ("true", ""):
        done = subprocess.run(
            [sys.executable, "-m", "pytest"],
            cwd=tmp_path,
            env=os.environ | {"CI": ci},
            capture_output=True,
            text=True,
        )
        assert bool(done.returncode) == bool(ci) == ("CI allows no skip" in done.stdout)
