"""Whose each file is, and which of a student's files counts."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from lessons_lib.course.marking.assessment import Assessment
from lessons_lib.course.marking.decisions import Decisions, Question
from lessons_lib.course.marking.marker import automatic_points
from lessons_lib.course.marking.master import Master
from lessons_lib.course.marking.rosters import Member, Roster
from lessons_lib.course.marking.store import StoredFile
from lessons_lib.exercises.engine.draws import normal_id

Assess = Callable[[list[tuple[StoredFile, str]]], list[Assessment]]  # each file with an ID, or ""

MAX_NAMED = 5  # other files named in a note
ID_ADVICE = "Type the right ID, or `keep` to accept the numbers that the notebook used."


@dataclass
class Paper:
    """A file and what the marker made of it."""

    file: StoredFile
    assessment: Assessment
    student: str  # as the lecturer may have corrected it
    id_question: Question
    file_question: Question
    numbers_count: bool = True  # everyone without an ID has the same, so those prove nothing
    is_ignored: bool = False
    is_chosen: bool = False
    is_corrected: bool = False  # its ID


@dataclass
class Sender:
    """A student on the roster; or, with no roster to say who sent it, one file."""

    member: Member | None
    papers: list[Paper]
    paper: Paper | None = None  # the one that counts
    other_files: str = ""  # that may hold a written answer
    remark: str = ""
    notes: list[str] = field(default_factory=list)  # for the lecturer alone
    questions: list[Question] = field(default_factory=list)

    @property
    def student(self) -> str:
        if self.paper and self.paper.assessment.findings or not self.member:
            return self.paper.student if self.paper else ""
        return self.member.ids[0] if self.member.ids else ""

    @property
    def name(self) -> str:
        return self.member.name if self.member else ""

    @property
    def file(self) -> str:
        return self.paper.file.label if self.paper else ""

    @property
    def version(self) -> str:
        return self.paper.file.digest if self.paper else ""

    @property
    def tokens(self) -> list[str]:
        papers = sorted(self.papers, key=lambda paper: paper is not self.paper)
        listed = [f"lms-{self.member.number}"] if self.member else []
        return [*(paper.file.token for paper in papers), *listed]


class Identities:
    def __init__(self, master: Master, roster: Roster | None, decisions: Decisions) -> None:
        self.master, self.roster, self.decisions = master, roster, decisions
        self.members = roster.members if roster else {}
        holders = defaultdict(list)
        for member in self.members.values():
            for one in member.ids:
                holders[one].append(member)
        # A department or a city, which Moodle may list too, is no ID.
        self.owners = {one: found[0] for one, found in holders.items() if len(found) == 1}

    def senders(self, files: list[StoredFile], assess: Assess) -> list[Sender]:
        files = sorted(files, key=lambda file: file.label)
        papers = list(map(self.paper, files, assess([(file, "") for file in files])))
        self.correct_ids(papers, assess)
        listed = {number: Sender(member, []) for number, member in self.members.items()}
        others = []
        for paper in papers:
            if member := self.member_who_sent(paper):
                listed[member.number].papers.append(paper)
            else:
                others.append(Sender(None, [paper]))
        senders = [*listed.values(), *others]
        for sender in senders:
            self.choose_paper(sender)
        for sender in others:
            if not sender.paper:  # its row is how the lecturer can change their mind
                self.decisions.ask(sender.papers[0].file_question)
        senders = [sender for sender in senders if sender.member or sender.paper]
        self.question_ids(senders)
        return senders

    def paper(self, file: StoredFile, assessment: Assessment) -> Paper:
        student, about = assessment.student, {"file": file.label}
        on_id = Question([file.token], "ID", student, about | {"part": "ID", "why": ID_ADVICE})
        why = "Type `ignore` to leave this file out."
        on_file = Question([file.token], "file", file.digest, about | {"part": "file", "why": why})
        on_id.columns["work"] = f"STUDENT_ID = {student!r}"
        paper = Paper(file, assessment, student, on_id, on_file)
        decision = self.decisions.look_up(on_file)
        paper.is_chosen, paper.is_ignored = decision.keeps, decision.value.casefold() == "ignore"
        if decision.value and not (paper.is_chosen or paper.is_ignored):
            raise decision.refusal("`keep` or `ignore`")
        paper.numbers_count = bool(student or self.decisions.look_up(on_id).value)
        return paper

    def correct_ids(self, papers: list[Paper], assess: Assess) -> None:
        """Mark against the corrected ID. A mistyped ID's numbers count too, but not another's."""
        typed = [(paper, self.decisions.look_up(paper.id_question)) for paper in papers]
        wanted = [
            (paper, normal_id(one.value)) for paper, one in typed if one.value and not one.keeps
        ]
        for paper, student in wanted:
            paper.student, paper.is_corrected = student, True
        in_use = {"", *(paper.student for paper in papers), *self.owners}
        again = assess([(paper.file, student) for paper, student in wanted])
        for (paper, _), assessment in zip(wanted, again, strict=True):
            may_stand = [] if paper.assessment.student in in_use else [paper.assessment]
            paper.assessment = max([assessment, *may_stand], key=self.points)

    def points(self, assessment: Assessment) -> float:
        return automatic_points(assessment, self.master)

    def member_who_sent(self, paper: Paper) -> Member | None:
        number = self.number_in(paper)
        if number in self.members or (number and not paper.is_corrected):
            return self.members.get(number)
        return self.owners.get(paper.student)

    def number_in(self, paper: Paper) -> str:
        return self.roster.number_in(paper.file.name) if self.roster else ""

    def choose_paper(self, sender: Sender) -> None:
        """The best of the notebooks that came last, unless the lecturer has chosen."""
        papers = [paper for paper in sender.papers if not paper.is_ignored]
        sender.questions = [paper.file_question for paper in sender.papers]
        if not papers:
            return
        sender.paper = best = max(
            papers,
            key=lambda paper: (
                paper.is_chosen,
                bool(paper.assessment.findings),
                paper.file.batch,
                self.points(paper.assessment),
                sum(len(finding.work) for finding in paper.assessment.findings.values()),
            ),
        )
        rest = [paper for paper in papers if paper is not best]
        data_files = tuple(name.rpartition("/")[2] for name in self.master.files)
        unread = [paper.file.label for paper in rest if not paper.file.is_notebook]
        sender.other_files = ", ".join(name for name in unread if not name.endswith(data_files))
        if rest:
            names = ", ".join(paper.file.label for paper in rest[:MAX_NAMED])
            sender.notes.append(f"Also sent, and not counted: {names}.")
        rivals = [paper for paper in rest if has_more(paper, best)]
        if rivals and not best.is_chosen:
            names = ", ".join(paper.file.label for paper in rivals[:MAX_NAMED])
            why = f"This notebook counts, but {names} has work that it lacks."
            require(best.file_question, f"{why} Type `keep`, or `ignore` to count the other.")
        if self.roster and sender.member:
            sender.remark = self.roster.remark(sender.member, best.file.name)
            if not self.number_in(best) and any(map(self.number_in, rest)):
                why = (
                    f"This did not come through {self.roster.system}, and replaces a file that did."
                )
                require(best.file_question, f"{why} Type `keep` or `ignore`.")
        elif self.roster:
            sender.notes.append("Not on the roster, so not uploaded.")
            why = "Nobody on the roster sent this. Correct its ID, or type `keep` or `ignore`."
            require(best.file_question, why)

    def question_ids(self, senders: list[Sender]) -> None:
        marked = [(s, s.paper) for s in senders if s.paper and s.paper.assessment.findings]
        users = defaultdict(list)
        for _, paper in marked:
            users[paper.student].append(paper.file.label)
        # A roster may hold only addresses, while the class was told to type numbers.
        own = sum(self.owners.get(paper.student) is s.member for s, paper in marked if s.member)
        lists_ids = own >= len(marked) // 4
        for sender, paper in marked:
            sender.questions.append(paper.id_question)
            owner = self.owners.get(paper.student)
            others = [file for file in users[paper.student] if file != paper.file.label]
            if not paper.student:
                fault = "It has no ID, so it was marked against the practice numbers."
            elif owner and owner is sender.member:
                continue
            elif owner:
                fault = f"The ID is not theirs: it belongs to {owner.name}."
            elif others:
                fault = f"Repeated ID: also in {', '.join(others[:MAX_NAMED])}."
            elif sender.member and sender.member.ids and lists_ids:
                fault = f"The ID is not theirs: the roster has {sender.member.ids[0]}."
            else:
                continue
            if paper.student:
                sender.notes.append(fault)
            require(paper.id_question, f"{fault} {ID_ADVICE}")


def has_more(other: Paper, best: Paper) -> bool:
    """Whether another notebook does better on some part, or has a different written answer."""
    return any(
        finding.share > counted.share or (finding.doubt and finding.work != counted.work)
        for key, finding in other.assessment.findings.items()
        if (counted := best.assessment.findings.get(key))
    )


def require(question: Question, why: str) -> None:
    question.need, question.columns["why"] = "must", why
