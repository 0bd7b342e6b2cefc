"""Mark a class: on every core, remembering what is done, and writing the results."""

import hashlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from functools import cache
from itertools import count
from pathlib import Path

from lessons_lib.course.marking import gradebook, reports, written
from lessons_lib.course.marking.files import write
from lessons_lib.course.marking.kernel import Confinement
from lessons_lib.course.marking.marker import Result, mark
from lessons_lib.course.marking.master import Master
from lessons_lib.course.marking.submissions import Submission, collect
from lessons_lib.course.notebooks import PACKAGE
from lessons_lib.exercises import Verdict

MEMORY = ".marked"  # in the results folder; deleting it costs only time


def grade(master: Master, source: Path, out: Path, confinement: Confinement, jobs: int) -> None:
    if source.resolve() in (out.resolve(), (out / "feedback").resolve()):
        raise ValueError("Give --out a folder of its own, apart from the submissions.")
    submissions = collect(source, leave_out=out)
    claim(out, master.number)
    written.Sheet(out)  # a sheet that cannot be read should say so before the wait, not after
    marked = mark_all(master, submissions, out / MEMORY, confinement, jobs)
    sheet = written.Sheet(out)
    table = gradebook.rows(master, marked, sheet)
    sheet.save(gradebook.written_answers(master, marked))
    save_grades(out, gradebook.grades_csv(master, table))
    save_pages(out, master, table)
    noted = sum(bool(row.note) for row in table)
    print(f"Marks: {out / 'grades.csv'} ({len(table)} files, {noted} with a note)")
    print(f"Pages: {out / 'class.html'}, and one for each file in {out / 'feedback'}")
    if waiting := sum(mark.points is None for row in table for mark in row.marks):
        print(f"Written answers to mark: {waiting}. Fill in {sheet.path}, then run this again.")


def claim(out: Path, number: int) -> None:
    """One set's marks must not replace another's."""
    label = out / MEMORY / "set"
    if label.exists() and label.read_text() != str(number):
        raise ValueError(f"{out} holds homework {label.read_text()}. Choose another --out.")
    write(label, str(number).encode())


def mark_all(
    master: Master, submissions: list[Submission], memory: Path, confinement: Confinement, jobs: int
) -> list[tuple[Submission, Result]]:
    def place(submission: Submission) -> Path:
        basis = f"{submission.digest} {master.digest} {library_digest()} {confinement.seconds}"
        return memory / f"{hashlib.sha256(basis.encode()).hexdigest()}.json"

    places = list(map(place, submissions))
    to_do = {path: one for path, one in zip(places, submissions, strict=True) if not path.exists()}
    if known := sum(path not in to_do for path in places):
        print(f"Marked before, and unchanged: {known} of {len(places)}.", file=sys.stderr)
    pool = ThreadPoolExecutor(jobs)  # each thread only waits on a process of its own
    try:
        running = {pool.submit(mark, one, master, confinement): path for path, one in to_do.items()}
        for done, finished in enumerate(as_completed(running), start=1):
            path = running[finished]
            write(path, json.dumps(asdict(finished.result())).encode())
            print(f"[{done}/{len(to_do)}] {to_do[path].file!r}", file=sys.stderr, flush=True)
    except BaseException:
        confinement.cancelled.set()
        print("Stopped. The same command carries on from here.", file=sys.stderr)
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return list(zip(submissions, map(recall, places), strict=True))


def recall(path: Path) -> Result:
    stored = json.loads(path.read_text())
    verdicts = {key: Verdict(**verdict) for key, verdict in stored["verdicts"].items()}
    return Result(verdicts, stored["answers"], stored["notes"])


@cache
def library_digest() -> str:
    """Changes with the marker's code, so that a newer one marks afresh and reads no old memory."""
    files = PACKAGE.glob("**/*.py")
    sources = b"".join(path.read_bytes() for path in sorted(files))
    return hashlib.sha256(sources).hexdigest()


def save_grades(out: Path, content: bytes) -> None:
    """Write grades.csv, first setting aside one that the lecturer has typed in."""
    path, as_written = out / "grades.csv", out / MEMORY / "grades"
    ours = [content, as_written.read_bytes() if as_written.exists() else content]
    if path.exists() and path.read_bytes() not in ours:
        kept = next(p for n in count(1) if not (p := out / f"grades-edited-{n}.csv").exists())
        path.rename(kept)
        print(f"Your edited grades.csv is now {kept}. Marks count only from {written.NAME}.")
    write(path, content)
    write(as_written, content)


def save_pages(out: Path, master: Master, table: list[gradebook.Row]) -> None:
    listing = out / MEMORY / "pages"
    earlier = listing.read_text().split() if listing.exists() else []
    for stale in set(earlier) - {row.page for row in table}:
        (out / "feedback" / stale).unlink(missing_ok=True)
    write(listing, "\n".join(row.page for row in table).encode())
    for row in table:
        write(out / "feedback" / row.page, reports.feedback_page(master, row))
    write(out / "class.html", reports.class_page(master, table))
