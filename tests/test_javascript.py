"""ESLint's recommended rules, on all the JavaScript."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ["eslint@10.17.0", "@eslint/js@10", "globals@17"]


def test_eslint_finds_nothing(tmp_path):
    if not (npm := shutil.which("npm")):
        pytest.skip("ESLint is fetched with npm, which is not installed")
    install = [npm, "install", "--prefix", tmp_path, "--ignore-scripts", "--silent"]
    subprocess.run([*install, *PACKAGES], check=True)
    config = shutil.copy(ROOT / "eslint.config.mjs", tmp_path)  # where its imports are found
    command = [tmp_path / "node_modules/.bin/eslint", "--config", config, "--max-warnings=0", "."]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert found.returncode == 0, found.stdout + found.stderr
