"""run.py's decisions, on a tiny project that installs with no network; and the pins it installs."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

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


def run(project, *arguments, **environment):
    command = [sys.executable, project / "run.py", *arguments]
    return subprocess.run(
        command, env=os.environ | environment, cwd=project.parent, capture_output=True, text=True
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


def pins(name):
    lines = (ROOT / name).read_text().splitlines()
    pinned = [Requirement(line) for line in lines if not line.startswith(("#", "-e"))]
    return {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in pinned}


@pytest.mark.parametrize(
    ("name", "extras"), [("requirements.txt", []), ("tests/requirements.txt", ["teach", "dev"])]
)
def test_every_dependency_is_pinned_within_its_range(name, extras):
    pinned = pins(name)
    optional = [line for extra in extras for line in PROJECT["optional-dependencies"][extra]]
    for wanted in map(Requirement, PROJECT["dependencies"] + optional):
        if wanted.name != PROJECT["name"]:
            version = pinned.get(canonicalize_name(wanted.name))
            assert version and version in wanted.specifier, f"{wanted}: run python -m tests.pin"


def test_the_tests_run_on_the_versions_that_students_get():
    assert pins("requirements.txt").items() <= pins("tests/requirements.txt").items()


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
