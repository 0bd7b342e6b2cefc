"""Mark a class: on every core, remembering what is done, and writing the results."""

import csv
import hashlib
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from functools import cache, partial
from itertools import count
from pathlib import Path

from lessons_lib.course.files import replacing
from lessons_lib.course.marking import migration
from lessons_lib.course.marking.assessment import Assessment
from lessons_lib.course.marking.csv_output import as_csv
from lessons_lib.course.marking.decisions import Decisions
from lessons_lib.course.marking.gradebook import Gradebook, StudentRecord
from lessons_lib.course.marking.identity import Identities
from lessons_lib.course.marking.kernel import Confinement
from lessons_lib.course.marking.marker import assess
from lessons_lib.course.marking.master import Master
from lessons_lib.course.marking.reports import Reports
from lessons_lib.course.marking.rosters import Roster, roster_for
from lessons_lib.course.marking.store import Store, StoredFile, digest_of
from lessons_lib.course.marking.submissions import collect
from lessons_lib.course.notebooks import PACKAGE


def grade(
    master: Master,
    source: Path,
    out: Path,
    roster_path: Path | None,
    assignment: str,
    confinement: Confinement,
    jobs: int,
) -> None:
    if source in (out, out / "feedback", out / "upload"):
        raise ValueError("Give --out a folder of its own, apart from the submissions.")
    store = Store(out, master)
    decisions = read_decisions(out, store)  # one that cannot be read should say so before the wait
    earlier = migration.earlier_rows(store)
    store.add(collect(source, leave_out=[out, roster_path or out]), source)
    roster = roster_for(store, roster_path, assignment)
    assess_files = partial(assess_all, store, confinement, jobs)
    assess_files([(file, "") for file in store.files], announce=True)
    if decisions.saved != decisions.last_saved():  # the lecturer worked on while we marked
        decisions = read_decisions(out, store)
    senders = Identities(master, roster, decisions).senders(store.files, assess_files)
    records = Gradebook(master, senders, decisions).records
    decisions.save()
    migration.retire(out)
    known = {name for file in store.files for name in (file.name, file.typed_id)} - {""}
    earlier = [row for row in earlier if known.isdisjoint([row["file"], row["student"]])]
    save_grades(out, store, grades_csv(master, records, earlier, with_roster=bool(roster)))
    reports = Reports(store)
    save_pages(out, store, reports, records, keep_others=bool(earlier))
    print(f"Marks: {out / 'grades.csv'} ({len(records) + len(earlier)} rows)")
    print(f"Pages: {out / 'class.html'}, and each student's in {out / 'feedback'}")
    if earlier:
        print(
            f"{len(earlier)} rows stand as version 0.1 left them. Give their files to update them."
        )
    if roster:
        save_upload(out / "upload", roster, reports, records)
    if awaited := sum(len(record.awaited) for record in records):
        print(
            f"Decisions that await you: {awaited}. Fill in {decisions.path}, then run this again."
        )
    else:
        print(f"Nothing awaits a decision. You can still change any mark in {decisions.path}.")


def read_decisions(out: Path, store: Store) -> Decisions:
    decisions = Decisions(store)
    migration.carry_over(out, decisions)
    return decisions


def assess_all(
    store: Store,
    confinement: Confinement,
    jobs: int,
    tasks: list[tuple[StoredFile, str]],
    announce: bool = False,
) -> list[Assessment]:
    """Each file's assessment, against the given ID or else its own."""
    master = store.master
    basis = f"{master.digest} {master.is_private} {library_digest()} {confinement.seconds}"
    names = [f"assessments/{digest_of(f'{file.digest} {one} {basis}')}" for file, one in tasks]
    named = zip(names, tasks, strict=True)
    to_do = {name: task for name, task in named if not (store.folder / name).exists()}
    if announce and (known := sum(name not in to_do for name in names)):
        print(f"Marked before, and unchanged: {known} of {len(names)}.", file=sys.stderr)

    def assess_one(file: StoredFile, student: str) -> Assessment:
        return assess(store.submission(file), master, confinement, student)

    pool = ThreadPoolExecutor(jobs)  # each thread only waits on a process of its own
    try:
        running = {pool.submit(assess_one, *task): name for name, task in to_do.items()}
        for done, finished in enumerate(as_completed(running), start=1):
            name = running[finished]
            store.write(name, asdict(finished.result()))
            print(f"[{done}/{len(to_do)}] {to_do[name][0].label!r}", file=sys.stderr, flush=True)
    except BaseException:
        confinement.cancelled.set()
        print("Stopped. The same command carries on from here.", file=sys.stderr)
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return [Assessment.from_json(store.read(name, None)) for name in names]


@cache
def library_digest() -> str:
    """Changes with any code or data that a check may call on, so that all is marked afresh."""
    files = sorted([*PACKAGE.glob("**/*.py"), *PACKAGE.glob("**/*.csv")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def grades_csv(
    master: Master, records: list[StudentRecord], earlier: list[dict[str, str]], with_roster: bool
) -> bytes:
    problems = {f"problem_{number}": number for number in master.titles}
    columns = ["file", "student", "score", "max_score", *problems, "note"]
    if with_roster:
        columns += ["name", "status"]
    rows: list[list[str | float]] = [[*columns]]
    for record in records:
        sender = record.sender
        points = ["" if (p := record.points(number)) is None else p for number in problems.values()]
        score = record.score if sender.paper or record.total is not None else ""
        row = [sender.file, sender.student, score, master.points(), *points, record.note]
        rows.append([*row, sender.name, record.status][: len(columns)])
    rows += [[row.get(name, "") for name in columns] for row in earlier]
    return as_csv(rows, "utf-8-sig", quoting=csv.QUOTE_NONNUMERIC)  # Excel needs the -sig


def save(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def save_grades(out: Path, store: Store, content: bytes) -> None:
    """Write grades.csv, first setting aside one that the lecturer has typed in."""
    path, as_written = out / "grades.csv", store.folder / "grades"
    ours = [content, as_written.read_bytes() if as_written.exists() else content]
    if path.exists() and path.read_bytes() not in ours:
        kept = next(p for n in count(1) if not (p := out / f"grades-edited-{n}.csv").exists())
        path.rename(kept)
        print(f"Your edited grades.csv is now {kept}. Marks count only from the workbook.")
    save(path, content)
    save(as_written, content)


def save_pages(
    out: Path, store: Store, reports: Reports, records: list[StudentRecord], keep_others: bool
) -> None:
    listing = store.folder / "pages"
    pages = {record.page for record in records}
    others = set(listing.read_text().split() if listing.exists() else []) - pages
    if keep_others:
        pages |= others
    for stale in others - pages:
        (out / "feedback" / stale).unlink(missing_ok=True)
    save(listing, "\n".join(sorted(pages)).encode())
    for record in records:
        save(out / "feedback" / record.page, reports.feedback_page(record))
    save(out / "class.html", reports.class_page(records))


def save_upload(
    folder: Path, roster: Roster, reports: Reports, records: list[StudentRecord]
) -> None:
    """Only finished marks go back."""
    fractions, without_feedback = {}, []
    with (
        replacing(folder / "feedback.zip") as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for record in records:
            member, sender = record.sender.member, record.sender
            if not member or record.status != "finished":
                continue
            fractions[member.number] = record.score / reports.master.points()
            files = [sender.file, *(paper.file.name for paper in sender.papers)]
            if name := roster.feedback_name(member, files):
                archive.writestr(name, reports.feedback_file(name, record))
            elif sender.paper:
                without_feedback.append(record.page)
    save(folder / "grades.csv", roster.grades_csv(fractions))
    column = roster.heading[0][roster.grade_column]
    print(
        f"For {roster.system}: {folder} holds {len(fractions)} of {len(roster.members)} students, "
        f"as `{column}` out of {roster.out_of}."
    )
    if without_feedback:
        print(f"{roster.system} has no file of theirs, so send: {', '.join(without_feedback)}")
