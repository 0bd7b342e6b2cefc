"""Mark one notebook. Its code runs in the sandbox; the checks run here, out of its reach."""

import re
from concurrent.futures import CancelledError
from contextlib import closing

from lessons_lib.course.marking.assessment import Assessment
from lessons_lib.course.marking.kernel import Confinement
from lessons_lib.course.marking.master import Master, course_editions, edition
from lessons_lib.course.marking.notebook_run import NotebookRun
from lessons_lib.course.marking.submissions import Submission, set_number

LOADER = re.compile(r'hw\.(unseal|load)\("""\s*(\S*)\s*"""\)(?:  # edition (\w+))?')


def assess(
    submission: Submission, master: Master, confinement: Confinement, student: str = ""
) -> Assessment:
    """Mark against this ID's numbers, or else those of the ID that the notebook's run makes."""
    if not submission.cells:
        return unmarked(submission, submission.note)
    found = set_number(cell.source for cell in submission.cells if cell.is_code)
    if found not in (None, master.number):
        reason = f"This is the wrong set: homework {found}, not {master.number}."
        return unmarked(submission, reason)

    def marked(student: str, pooled: bool) -> Assessment:
        run = NotebookRun(submission, master, confinement)
        with closing(run.kernel):
            return run.complete(student, pooled)

    try:
        loader = LOADER.search("\n".join(cell.source for cell in submission.cells))
        pooled = master.is_private and (loader is None or loader[1] == "load")
        trials = [marked(student, pooled)]
        # Where the notebook leaves it open which numbers were used, the answers tell.
        if not student and submission.typed_id not in ("", trials[0].student):
            trials.append(marked(submission.typed_id, pooled))
        if pooled and loader is None:
            trials.append(marked(student, False))
        best = max(trials, key=lambda trial: automatic_points(trial, master))
        if loader:
            note_other_master(loader, master, best)
        return best
    except (OSError, CancelledError):  # these are about the machine, so they stop the batch
        raise
    except Exception as error:  # such as a master that cannot make numbers for this ID
        return unmarked(
            submission, f"NOT MARKED, through no fault of the student's: {error!r:.200}"
        )


def unmarked(submission: Submission, reason: str) -> Assessment:
    return Assessment(submission.typed_id, notes=[reason], doubt=reason)


def automatic_points(assessment: Assessment, master: Master) -> float:
    findings = assessment.findings
    return sum(part.points * findings[part.key].share for part in master.parts if findings)


def note_other_master(loader: re.Match[str], master: Master, assessment: Assessment) -> None:
    """A master may be mended after release. But a different one makes the marks meaningless."""
    ours, theirs, public = (
        edition(master.packed),
        edition(loader[2]),
        course_editions(master.number),
    )
    if loader[1] == "load":
        differs = is_foreign = not master.is_private or loader[3] != master.numbers_edition
    else:
        differs = theirs != ours and not {ours, theirs} <= public
        is_foreign = differs and (theirs in public or not master.is_private)
    if differs:
        assessment.notes.append("It was handed out from another master, or another version of it.")
    if is_foreign:
        assessment.doubt = "It was handed out from another master. Is --master missing or wrong?"
