"""The bubblewrap command line that shuts submitted code in."""

import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from lessons_lib.course.notebooks import NOTEBOOKS, PACKAGE

HOME = "/tmp/student"
SCRATCH_BYTES = 64 * 2**20
OLDEST = (0, 8)  # the first with --disable-userns
APPARMOR_SETTING = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")

NOT_INSTALLED = "bubblewrap is not installed. Install it: sudo apt install bubblewrap"
OTHER_SYSTEMS = {
    "win32": "it needs Linux. Run `wsl --install -d Debian`, and mark in that window.",
    "darwin": "it needs Linux. Run `brew install lima`, `limactl start --name=default "
    "template:debian` and `lima`, and mark in that window.",
}
APPARMOR = """AppArmor stops bubblewrap, as Ubuntu 24.04 does by default. Give it Ubuntu's profile:
    sudo apt install apparmor-profiles
    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"""


def bubblewrap(private: Iterable[Path]) -> list[str]:
    """The start of a command that sees Python and this library, read-only, and nothing else.

    The `private` paths stay hidden even if they lie inside Python's own folders.
    """
    program = shutil.which("bwrap")
    if program is None:
        raise ValueError(no_sandbox(OTHER_SYSTEMS.get(sys.platform, NOT_INSTALLED)))
    command = [program, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    command += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    command += ["--size", str(SCRATCH_BYTES), "--tmpfs", HOME, "--chdir", HOME]
    visible = python_paths()
    for path in visible:
        command += ["--ro-bind", str(path), str(path)]
    for path in exposed([NOTEBOOKS, *private], visible):
        hide = ["--tmpfs", path, "--remount-ro"] if path.is_dir() else ["--ro-bind", "/dev/null"]
        command += map(str, [*hide, path])
    command += ["--remount-ro", "/dev", "--remount-ro", "/"]
    trial = subprocess.run([*command, sys.executable, "-c", ""], capture_output=True, text=True)
    if trial.returncode:
        raise ValueError(no_sandbox(why_it_fails(program, trial.stderr.strip())))
    return command


def python_paths() -> list[Path]:
    """What Python needs of the system, of its installation and of its environment."""
    python = Path(sys.executable)
    roots = {*map(Path, ["/", "/usr", sys.prefix, sys.base_prefix]), python.resolve().parents[1]}
    if python.is_symlink():  # an environment may reach Python through a second link
        roots.add((python.parent / python.readlink()).parents[1])
    paths = {Path(root, name) for root in roots for name in ("bin", "lib", "lib64", "pyvenv.cfg")}
    paths |= {PACKAGE, Path("/etc/ld.so.cache"), Path("/etc/alternatives")}
    paths |= set(map(Path, site.getsitepackages()))
    if site.ENABLE_USER_SITE:
        paths.add(Path(site.getusersitepackages()))
    return sorted(path for path in paths if path.exists())


def exposed(private: list[Path], visible: list[Path]) -> list[Path]:
    """Where the private paths would show inside the sandbox, outermost only."""
    found = {
        shown / path.resolve().relative_to(shown.resolve())
        for path in private
        for shown in visible
        if path.exists() and path.resolve().is_relative_to(shown.resolve())
    }
    return sorted(path for path in found if found.isdisjoint(path.parents))


def why_it_fails(program: str, complaint: str) -> str:
    said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout.strip()
    version = tuple(map(int, re.findall(r"\d+", said)))
    if version and version < OLDEST:
        return (
            f"{said} is too old, as Ubuntu 22.04's is: marking needs 0.8. Get a newer one with "
            "`conda install -c conda-forge bubblewrap`, or mark on Debian 12 or Ubuntu 24.04."
        )
    if APPARMOR_SETTING.exists() and APPARMOR_SETTING.read_text().strip() == "1":
        return APPARMOR
    return (
        f"bubblewrap does not start here ({complaint}). It needs user namespaces, which most "
        "containers and WSL 1 lack. Mark outside the container, in WSL 2, or in a virtual machine."
    )


def no_sandbox(reason: str) -> str:
    return (
        f"Nothing was marked, because there is no sandbox for the students' code: {reason}\n"
        "Or add --trust-submissions, which lets that code read and change your files and use the "
        "network."
    )
