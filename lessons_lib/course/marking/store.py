"""What a marks folder remembers: every file handed in so far, so that a late one adds to them."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from lessons_lib.course.files import replacing
from lessons_lib.course.marking.handed_in import HandedInCell
from lessons_lib.course.marking.master import Master
from lessons_lib.course.marking.submissions import Submission

MEMORY = ".marked"


@dataclass
class StoredFile:
    name: str  # as it was handed in
    label: str  # the same, with a number if another student's file had that name first
    token: str  # ties decisions to it, through new names and new versions
    digest: str
    signed: str  # the ID in it, or the code that makes the ID
    typed_id: str
    is_notebook: bool
    source: str  # the folder or zip that it came from
    batch: int  # the run that brought this version
    earlier: list[str] = field(default_factory=list)  # digests of the versions that it replaced


class Store:
    def __init__(self, out: Path, master: Master) -> None:
        self.folder = out / MEMORY
        if (number := self.read("set", master.number)) != master.number:
            raise ValueError(f"{out} holds homework {number}. Choose another --out.")
        if (private := self.read("master", "")) and not master.is_private:
            raise ValueError(f"{out} was marked with a master of your own. Add --master {private}")
        self.master = master
        self.files = [StoredFile(**stored) for stored in self.read("files.json", [])]

    def read(self, name: str, default: Any) -> Any:
        path = self.folder / name
        return json.loads(path.read_bytes()) if path.exists() else default

    def write(self, name: str, value: Any) -> None:
        with replacing(self.folder / name) as draft:
            draft.write_text(json.dumps(value))

    def add(self, submissions: Iterable[Submission], source: Path) -> None:
        batch = 1 + max((file.batch for file in self.files), default=0)
        arrivals = [self.keep(submission, str(source), batch) for submission in submissions]
        names = {arrival.name for arrival in arrivals}
        unclaimed = list(self.files)
        for new in sorted(arrivals, key=lambda arrival: arrival.name):
            versions = (old for old in unclaimed if is_same_work(old, new))
            renamed = (old for old in unclaimed if old.name not in names and is_renamed(old, new))
            if old := next(versions, None) or next(renamed, None):
                unclaimed.remove(old)
                self.update(old, new)
            else:
                new.label = self.free_label(new.name)
                new.token = digest_of(new.label)[:10]
                self.files.append(new)
        self.write("set", self.master.number)
        self.write("master", str(self.master.path) if self.master.is_private else "")
        self.write("files.json", [asdict(file) for file in self.files])

    def update(self, old: StoredFile, new: StoredFile) -> None:
        if old.name != new.name:
            old.name, old.label = new.name, self.free_label(new.name)
        # Running the first download again must not undo a later one.
        is_outdated = new.digest in old.earlier and new.source != old.source
        if new.digest != old.digest and not is_outdated:
            earlier = [*old.earlier, old.digest]
            version = replace(new, label=old.label, token=old.token, earlier=earlier)
            self.files[self.files.index(old)] = version

    def free_label(self, name: str) -> str:
        labels = (name if number == 1 else f"{name} ({number})" for number in count(1))
        taken = {file.label for file in self.files}
        tokens = {file.token for file in self.files}
        return next(one for one in labels if one not in taken and digest_of(one)[:10] not in tokens)

    def keep(self, submission: Submission, source: str, batch: int) -> StoredFile:
        cells = [replace(c, photos=tuple(map(self.keep_photo, c.photos))) for c in submission.cells]
        submission = replace(submission, cells=cells)
        digest, name, typed_id = submission.digest, submission.file, submission.typed_id
        if not (self.folder / "files" / digest).exists():
            self.write(f"files/{digest}", asdict(submission))
        signed = typed_id or "".join(submission.id_expressions).strip("\"' ")
        return StoredFile(name, name, "", digest, signed, typed_id, bool(cells), source, batch)

    def keep_photo(self, url: str) -> str:
        name = digest_of(url)
        if not (self.folder / "photos" / name).exists():
            self.write(f"photos/{name}", url)
        return name

    def photo(self, name: str) -> str:
        return str(self.read(f"photos/{name}", ""))

    def submission(self, file: StoredFile) -> Submission:
        stored = json.loads((self.folder / "files" / file.digest).read_bytes())
        cells = [HandedInCell(**c | {"photos": tuple(c["photos"])}) for c in stored["cells"]]
        return Submission(file.label, cells, stored["note"])


def is_same_work(old: StoredFile, new: StoredFile) -> bool:
    """The name alone does not say so: many students hand in `homework-2.ipynb`."""
    if old.name != new.name:
        return False
    if new.digest in (old.digest, *old.earlier) or "_assignsubmission_" in new.name:
        return True
    return old.signed == new.signed if old.signed else old.source == new.source


def is_renamed(old: StoredFile, new: StoredFile) -> bool:
    """Under another student's LMS number, the same content is a copy."""
    if not old.signed or old.digest != new.digest:
        return False
    return re.findall(r"_\d+_", old.name) == re.findall(r"_\d+_", new.name)


def digest_of(text: str) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()
