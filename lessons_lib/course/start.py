"""`lessons start`: give a student their own notebooks, and serve them."""

import os
import shutil
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.application import NoStart
from jupyter_server import serverapp
from jupyterlab.labapp import LabApp
from traitlets.config.loader import KVArgParseConfigLoader

from lessons_lib.course.notebooks import SETTINGS, copy_notebooks, lessons


def start(folder: Path, options: Sequence[str]) -> None:
    """Copy the notebooks that `folder` lacks into it, and open the first in JupyterLab."""
    arguments = jupyter_arguments(folder, options)
    copy_notebooks(folder)
    with redirect_file_for_snaps() as settings, suppress(NoStart):
        LabApp.initialize_server(arguments, **settings).start()  # type: ignore[no-untyped-call]


@contextmanager
def redirect_file_for_snaps() -> Iterator[dict[str, str]]:
    """Where Jupyter should write the page that hands its token to the browser.

    A snap, as Ubuntu's browsers are, reads neither ~/.local nor /tmp. With no such page the
    token would be on the browser's command line, which every user of the computer can read.
    """
    if not (shutil.which("snap") and has_display()):
        yield {}
        return
    # Closing the terminal must stop Jupyter in good order, or the folder would stay.
    signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with TemporaryDirectory(prefix="jupyter-running-", dir=Path.home()) as private:
        yield {"browser_open_file": str(Path(private, "open.html"))}


def jupyter_arguments(folder: Path, options: Sequence[str]) -> list[str]:
    """The user's options, and ours for whatever they leave unsaid."""
    parser = KVArgParseConfigLoader(
        list(options),
        aliases={**serverapp.aliases, **LabApp.aliases},
        flags={**serverapp.flags, **LabApp.flags},
    )
    given = parser.load_config()
    if parser.extra_args:
        raise ValueError(f"put the folder first: lessons start {parser.extra_args[0]} [options]")
    defaults = {
        ("ServerApp", "root_dir"): folder.resolve(),
        ("ServerApp", "ip"): "127.0.0.1",
        ("ServerApp", "allow_root"): True,
        ("LabApp", "default_url"): f"/lab/tree/{lessons()[0].name}",
        ("LabApp", "app_settings_dir"): SETTINGS,
        ("LabApp", "extension_manager"): "readonly",  # the default one calls PyPI
    }
    if not has_display():
        defaults["ServerApp", "open_browser"] = False
    ours = [
        f"--{app}.{key}={value}" for (app, key), value in defaults.items() if key not in given[app]
    ]
    return [*ours, *options]


def has_display() -> bool:
    """Without one, Jupyter would open a text browser over the address that it prints."""
    desktop = sys.platform in ("win32", "darwin")
    return desktop or any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
