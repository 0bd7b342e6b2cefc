"""Binder's configuration. The launch itself is rehearsed by tests/benchmarks/binder.py."""

import asyncio
import runpy
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from traitlets.config import Config

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(sys.platform == "win32", reason="repo2docker does not run on Windows")
def test_repo2docker_takes_our_python_and_installs_from_the_whole_repository():
    command = ["repo2docker", "--no-build", "--user-id", "1000", "--user-name", "jovyan", ROOT]
    recipe = subprocess.check_output([sys.executable, "-m", *command], text=True)
    assert "environment-2epy-2d3-2e12" in recipe  # environment.py-3.12, as repo2docker escapes it
    steps = ["src/ ${REPO_DIR}/", '-r "binder/requirements.txt"', "RUN ./binder/postBuild"]
    assert sorted(steps, key=recipe.index) == steps


def test_one_kernel_too_many_stops_the_longest_idle_and_never_a_busy_one(tmp_path):
    config = Config()
    script = ROOT / "binder" / "jupyter_server_config.py"
    runpy.run_path(str(script), {"get_config": lambda: config})

    async def survivors():
        manager = config.ServerApp.kernel_manager_class(connection_dir=str(tmp_path))
        try:
            ids = [await manager.start_kernel() for _ in range(5)]
            for number, days_idle, state in [(0, 2, "busy"), (3, 1, "idle")]:
                manager.get_kernel(ids[number]).last_activity -= timedelta(days=days_idle)
                manager.get_kernel(ids[number]).execution_state = state
            await manager.start_kernel()
            return [kernel in manager for kernel in ids]
        finally:
            await manager.shutdown_all(now=True)

    assert asyncio.run(survivors()) == [True, True, True, False, True]
