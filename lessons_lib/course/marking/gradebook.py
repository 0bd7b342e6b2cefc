"""Bring the marker's findings and the lecturer's decisions together, a record for each student."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Literal

from lessons_lib.course.marking.assessment import Assessment, Finding
from lessons_lib.course.marking.decisions import Decision, Decisions, Need, Question
from lessons_lib.course.marking.identity import Paper, Sender
from lessons_lib.course.marking.master import MarkedPart, Master
from lessons_lib.course.marking.migration import released_key
from lessons_lib.course.marking.store import digest_of

WITHHELD = "Right for the practice numbers, but `STUDENT_ID` was not filled in."


@dataclass(frozen=True)
class PartScore:
    part: MarkedPart
    finding: Finding
    points: float | None  # None for a written answer that awaits the lecturer
    decision: Decision

    @property
    def is_changed(self) -> bool:
        return not self.part.written and self.points != earned(self.part, self.finding)

    @property
    def is_overruled(self) -> bool:
        """The lecturer found it right, so the marker's complaint would only confuse."""
        return self.is_changed and self.standing == "full"

    @property
    def standing(self) -> Literal["waiting", "full", "some", "none"]:
        if self.decision.is_awaited:
            return "waiting"
        return "full" if self.points == self.part.points else "some" if self.points else "none"


@dataclass
class StudentRecord:
    sender: Sender
    page: str
    scores: list[PartScore] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the student too
    private_notes: list[str] = field(default_factory=list)
    awaited: list[Question] = field(default_factory=list)
    total: float | None = None  # as the lecturer set it
    penalty: float = 0

    @property
    def assessment(self) -> Assessment:
        return self.sender.paper.assessment if self.sender.paper else Assessment()

    def points(self, problem: int | None = None) -> float | None:
        """For one problem or for all; None if all of them await the lecturer."""
        points = [score.points for score in self.scores if problem in (None, score.part.problem)]
        given = [one for one in points if one is not None]
        return sum(given) if given else None

    @property
    def score(self) -> float:
        total = (self.points() or 0) if self.total is None else self.total
        return round(max(0, total - self.penalty), 2)

    @property
    def status(self) -> str:
        if self.awaited:
            return "awaits a decision"
        if self.sender.member and self.sender.member.is_excused:
            return "excused"
        return "finished" if self.sender.paper or self.total is not None else "missing"

    @property
    def note(self) -> str:
        unsure = [s.part.label for s in self.scores if s.standing == "waiting" and s.points]
        pending = [f"Counted until you decide: {', '.join(unsure)}."] if unsure else []
        return " ".join([*self.private_notes, *self.notes, *pending])


class Gradebook:
    def __init__(self, master: Master, senders: list[Sender], decisions: Decisions) -> None:
        self.master, self.decisions = master, decisions
        self.right_working: dict[tuple[str, str], str] = {}  # whose it is
        self.uses: dict[str, int] = defaultdict(int)
        for sender in senders:
            self.uses[sender.student] += 1
            for key, finding in sender.paper.assessment.findings.items() if sender.paper else ():
                if finding.working and finding.share == 1 and not finding.follows:
                    self.right_working[key, finding.working] = sender.student
        self.records = [self.record(sender) for sender in senders]

    def record(self, sender: Sender) -> StudentRecord:
        record = StudentRecord(sender, self.page_name(sender), private_notes=list(sender.notes))
        for question in sender.questions:
            self.remark(record, self.ask(record, question), "")
        if sender.remark:
            record.notes.append(sender.remark)
        if sender.paper:
            if sender.paper.is_corrected:
                record.notes.insert(0, f"Your lecturer corrected the ID to {sender.paper.student}.")
            record.notes += record.assessment.notes
            record.scores = [self.score(record, sender.paper, part) for part in self.master.parts]
            if not sender.student and record.assessment.findings:
                self.note_missing_id(record)
        else:
            record.notes.append("Nothing was handed in.")
        self.decide_total(record)
        self.decide_penalty(record)
        return record

    def score(self, record: StudentRecord, paper: Paper, part: MarkedPart) -> PartScore:
        if not paper.assessment.findings:
            return PartScore(part, Finding(), 0, Decision())
        finding = self.in_context(paper.assessment.findings[part.key], part, record.sender, paper)
        is_unread = part.written and bool(finding.doubt)
        automatic = None if is_unread else earned(part, finding)
        why = f"{finding.doubt[:1].upper()}{finding.doubt[1:]}." if finding.doubt else ""
        if finding.photos:
            why += " It has a photo: see class.html."
        work = f"{finding.work}\n\n{finding.values}".strip() if finding.doubt else finding.values
        columns = {"part": part.label, "why": why, "work": work, "out of": part.points}
        columns["marker gave"] = "" if automatic is None else automatic
        other_files = record.sender.other_files if part.written else ""
        about = " ".join([finding.work, *finding.photos, other_files])
        question = Question([], part.key, about, columns, "must" if finding.doubt else "")
        if part.written:
            student = paper.file.typed_id or paper.file.name
            question.released_key = released_key(part.key, student, finding.released_text)
        decision = self.ask(record, question)
        if decision.keeps and automatic is None:
            raise decision.refusal(f"a number from 0 to {part.points:g}")
        decided = decision.points(part.points)
        return PartScore(part, finding, automatic if decided is None else decided, decision)

    def in_context(
        self, finding: Finding, part: MarkedPart, sender: Sender, paper: Paper
    ) -> Finding:
        """What a notebook alone does not show: the student's other files, and the classmates."""
        if part.written and sender.other_files:
            doubt = f"{finding.doubt or 'blank'}; the student also sent {sender.other_files:.300}"
            return replace(finding, doubt=doubt, message="")
        if finding.is_personal and finding.share and not paper.numbers_count:
            return Finding(0, WITHHELD, work=finding.work, values=finding.values)
        source = self.right_working.get((part.key, finding.working))
        if finding.follows and source is not None:
            doubt = f"its follow-through credit rests on numbers that are right for {source!r}"
            return replace(finding, doubt=finding.doubt or doubt)
        return finding

    def note_missing_id(self, record: StudentRecord) -> None:
        withheld = sum(
            score.part.points * record.assessment.findings[score.part.key].share
            for score in record.scores
            if score.finding.message == WITHHELD
        )
        lost = f" Answers worth {withheld:g} fit the practice numbers, and earn nothing."
        record.notes.insert(0, f"STUDENT_ID is missing.{lost if withheld else ''}")

    def decide_total(self, record: StudentRecord) -> None:
        most, doubt = self.master.points(), record.assessment.doubt
        columns = {"part": "total", "marker gave": record.points() or 0, "out of": most}
        question = Question([], "total", record.sender.version, columns)
        if doubt:
            question.need, columns["why"] = "must", f"{doubt} Type the total, or `keep`."
        elif record.status == "missing":
            question.need, columns["why"] = "may", "Nothing was handed in. Type 0 to upload that."
        else:
            columns["why"] = "A number here replaces the sum of the parts."
        decision = self.ask(record, question)
        record.total = decision.points(most)
        if record.total is None:
            self.remark(record, decision, "")
            return
        self.remark(record, decision, f"Your lecturer set the total to {record.total:g}.")
        record.awaited = [one for one in record.awaited if one.subject in ("ID", "file")]
        record.scores = [
            replace(score, decision=replace(score.decision, is_awaited=False))
            for score in record.scores
        ]
        self.decisions.waive(record.sender.tokens, {part.key for part in self.master.parts})

    def decide_penalty(self, record: StudentRecord) -> None:
        if not record.sender.paper:
            return
        why = f"{record.sender.remark} Type the points to take off, or a share such as 10%."
        columns = {"part": "penalty", "why": why.strip(), "out of": self.master.points()}
        need: Need = "may" if record.sender.remark else ""
        decision = self.ask(record, Question([], "penalty", "", columns, need))
        amount = replace(decision, value=re.sub(r"^[-−]|\s*%$", "", decision.value))
        if decision.value.endswith("%"):
            record.penalty = round(record.score * (amount.points(100) or 0) / 100, 2)
        else:
            record.penalty = amount.points(self.master.points()) or 0
        self.remark(record, decision, f"Penalty: {record.penalty:g}." if record.penalty else "")

    def ask(self, record: StudentRecord, question: Question) -> Decision:
        sender = record.sender
        who = {"student": sender.student, "name": sender.name, "file": sender.file}
        question.columns = {"work": "", "marker gave": "", "out of": "", **who, **question.columns}
        question.tokens, question.page = question.tokens or sender.tokens, record.page
        decision = self.decisions.ask(question)
        if decision.is_awaited:
            record.awaited.append(question)
        return decision

    def remark(self, record: StudentRecord, decision: Decision, effect: str) -> None:
        if text := f"{effect} {decision.comment}".strip():
            record.notes.append(text)

    def page_name(self, sender: Sender) -> str:
        """A safe file name: the ID itself where that is plain and nobody else has it."""
        name = re.sub("[^a-z0-9]+", "-", sender.student)[:40].strip("-") or "no-id"
        is_device = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name)  # on Windows
        if name != sender.student or self.uses[name] > 1 or is_device:
            name += "_" + digest_of(sender.file or sender.tokens[0])[:8]
        return f"{name}.html"


def earned(part: MarkedPart, finding: Finding) -> float:
    return round(part.points * finding.share, 2)
