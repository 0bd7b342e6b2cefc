"""Colab installs the library with --no-deps, so it meets older packages than the ones we pin."""

import os
import subprocess
import sys

from tests.explore.examples import EXAMPLES, SETUP

# From pip-freeze.txt in googlecolab/backend-info: those that widgets stand on.
COLAB = [
    *("anywidget==0.9.21", "ipywidgets==7.7.1", "traitlets==5.7.1", "ipython==7.34.0"),
    *("ipykernel==6.17.1", "jupyter-client==7.4.9", "ipython-genutils==0.2.0", "backcall==0.2.0"),
    *("pickleshare==0.7.5", "decorator==4.4.2", "entrypoints==0.4.2", "nest-asyncio==1.6.0"),
]


def test_every_explorer_is_made_with_colabs_packages_and_no_jupyterlab(tmp_path):
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile"]
    subprocess.run([*install, "--target", tmp_path, *COLAB], check=True)
    script = [
        "import sys, traitlets",
        "assert traitlets.__version__ == '5.7.1'",
        "sys.modules['jupyterlab'] = None",
        SETUP,
        *(f"assert ({call}).model_id" for call in [*EXAMPLES.values(), "explore.your_data()"]),
    ]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", "\n".join(script)], env=environment, check=True)
