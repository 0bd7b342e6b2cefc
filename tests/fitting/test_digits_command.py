import json
import subprocess
import sys
from pathlib import Path


def test_the_table_scores_each_method_against_the_certified_values(tmp_path):
    problem = {
        "model": {"kind": "polynomial", "degree": 1, "intercept": True},
        "x": ["0", "1", "2"],
        "y": ["1", "3", "5"],
        "beta_sd": ["0", "0"],
        "r_squared": "1",
    }
    for name, slope in [("Right", "2"), ("Wrong", "2.002")]:
        (tmp_path / f"{name}.json").write_text(json.dumps(problem | {"beta": ["1", slope]}))
    command = [sys.executable, "-X", "utf8", "-m", "tests.benchmarks.digits", tmp_path]
    table = subprocess.check_output(command, cwd=Path(__file__).parents[2], encoding="utf-8")
    assert "| method | Right | Wrong |" in table
    assert "| **`fit`** | 15.0 | 3.0 |" in table
