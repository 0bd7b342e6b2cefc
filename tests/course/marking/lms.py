"""Moodle and Canvas as their source code has them: what they give, and what they make of an upload.

Neither is a live system.
"""

import csv
import io
import re
import zipfile
from typing import NamedTuple


class Student(NamedTuple):
    number: int
    name: str
    id: str
    files: dict  # by name
    is_late: bool = False


class System:
    def __init__(self, folder, students):
        folder.mkdir(parents=True, exist_ok=True)
        self.students = students
        self.download, self.roster = folder / "download.zip", folder / "roster.csv"
        with zipfile.ZipFile(self.download, "w", zipfile.ZIP_DEFLATED) as archive:
            for student in students:
                for name, content in student.files.items():
                    archive.writestr(self.file_name(student, name), content)
        with self.roster.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(self.rows())

    def uploaded(self, out):
        """The grades and the feedback that each student's number receives."""
        text = (out / "upload" / "grades.csv").read_text(encoding="utf-8")
        header, *rows = csv.reader(io.StringIO(text, newline=""))
        with zipfile.ZipFile(out / "upload" / "feedback.zip") as archive:
            feedback = {self.owner(name): archive.read(name) for name in archive.namelist()}
        return dict(self.import_grades(header, rows)), feedback


class Moodle(System):
    out_of = 100

    def file_name(self, student, name):
        return f"{student.name}_{student.number}_assignsubmission_file/{name}"

    def rows(self):
        yield [
            *("Identifier", "Full name", "ID number", "Email address", "Status", "Grade"),
            *("Maximum Grade", "Grade can be changed", "Last modified (submission)"),
            *("Last modified (grade)", "Feedback comments"),
        ]
        for one in self.students:
            status = "Submitted for grading" if one.files else "No submission"
            status += " - 2 days 3 hours late" if one.is_late else ""
            who = [f"Participant {one.number}", one.name, one.id, f"u{one.number}@example.org"]
            yield [*who, status, "", "100.00", "Yes", "Monday, 4 January 2027, 9:00 AM", "-", ""]

    def import_grades(self, header, rows):
        columns = [header.index(name) for name in ("Identifier", "Grade", "Last modified (grade)")]
        for who, grade, modified in ([row[column] for column in columns] for row in rows):
            assert modified == "-" and 0 <= float(grade) <= 100
            yield int(who[len("Participant ") :]), float(grade)

    def owner(self, name):
        _, number, *plugin = name.split("/")[0].split("_", 4)
        assert plugin[:2] == ["assignsubmission", "file"]
        return int(number)


class Canvas(System):
    out_of = 15

    def attachment(self, student, name):
        return 100 * student.number + list(student.files).index(name)

    def file_name(self, student, name):
        words = [re.sub(r"\W", "", student.name).lower(), "LATE" if student.is_late else None]
        words += [student.number, self.attachment(student, name), name]
        return "_".join(str(word) for word in words if word)

    def rows(self):
        assignments = ["Homework 1 (2)", "Homework 2 (702)", "Quiz 2 (703)", "Homework 20 (704)"]
        yield [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            *assignments,
            "Final Score",
        ]
        yield ["", "", "", "", "", "", "Manual Posting", "", "", ""]
        yield [
            "    Points Possible",
            "",
            "",
            "",
            "",
            "30.00",
            "15.00",
            "5.00",
            "9.00",
            "(read only)",
        ]
        for one in self.students:
            yield [
                one.name,
                one.number,
                one.id,
                f"u{one.number}",
                "A",
                "28.00",
                "",
                "",
                "",
                "50.00",
            ]
        yield ["Student, Test", 1, "", "0a1b2c", "A", "", "", "", "", ""]

    def import_grades(self, header, rows):
        assert header == [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            "Homework 2 (702)",
        ]
        for row in rows:
            if "Points Possible" in row[0]:
                assert row[-1] == "15.00"  # any other number would change the assignment
            else:
                yield int(row[1]), float(row[-1])

    def owner(self, name):
        number, attachment = [int(word) for word in name.split("_") if word.isdecimal()][:2]
        (student,) = (one for one in self.students if one.number == number)
        assert attachment in [self.attachment(student, file) for file in student.files]
        return number
