"""Put a built site into a folder that may hold other things, and touch none of those."""

import filecmp
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

# Lists the files that the last build wrote, one a line. Only those are replaced or removed.
MANIFEST = ".lessons-site"


def publish(site: Path, out: Path) -> None:
    files = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    changed = sorted(name for name in files if not same(site / name, out / name))
    check_room(out, changed)
    before = written_before(out)
    out.mkdir(parents=True, exist_ok=True)
    record(out, before | files)  # so that an interrupted copy can be run again
    for name in changed:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).unlink(missing_ok=True)  # never write through a link
        shutil.copyfile(site / name, out / name)
    for name in before - files:
        (out / name).unlink(missing_ok=True)
    record(out, files)


def check_room(out: Path, names: Iterable[str]) -> None:
    """Refuse to go on if one of these names is taken by something that no build wrote."""
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Name a folder for the site.")
    ours = written_before(out)
    for name in names:
        if name not in ours and os.path.lexists(out / name):
            raise ValueError(
                f"{out / name} is in the way and was not written by this command. "
                "Nothing was changed: move it, or choose another folder."
            )


def written_before(out: Path) -> set[str]:
    manifest = out / MANIFEST
    names = manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []
    return {name for name in names if out.resolve() in (out / name).resolve().parents}


def record(out: Path, names: set[str]) -> None:
    (out / MANIFEST).write_text("\n".join(sorted(names)) + "\n", encoding="utf-8")


def same(new: Path, old: Path) -> bool:
    return old.is_file() and filecmp.cmp(new, old, shallow=False)
