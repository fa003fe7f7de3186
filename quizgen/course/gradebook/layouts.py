"""How each LMS wants a grade file: whom a row names, what a column is called, and its marks."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from quizgen.course.gradebook import spreadsheet
from quizgen.store.people import Person


class Heading(NamedTuple):
    title: str
    column_id: str
    """The LMS's own, or empty."""
    out_of: float


class Line(NamedTuple):
    person: Person
    ids: Mapping[str, str]
    """By scheme: those that the student has, and that this LMS will read as written."""
    marks: Sequence[str]


class Layout:
    name: ClassVar[str]
    headers: ClassVar[Mapping[str, str]]
    """What it calls each scheme of identifier that it can match."""
    tries_each = False
    """Whether it tries a row's identifiers in turn, or matches the whole file on one."""
    asks_for_columns = False
    """Whether it has the instructor say where each column goes, whatever its heading."""
    excused: ClassVar[str] = ""
    no_mark = ""
    pasted = re.compile(r"(?P<title>.*)(?P<id>)")
    """A heading in its own export."""
    reserved: ClassVar[Sequence[str]] = ()
    """Titles that it would take for something else."""
    steps: ClassVar[Sequence[str]]

    def can_read(self, scheme: str, value: str) -> bool:
        # An apostrophe in front would make it safe, but then it would match nobody.
        return not spreadsheet.is_formula(value)

    def title(self, wanted: str) -> str:
        return wanted

    def caution(self, heading: Heading, highest: float) -> str:
        return ""

    def write(self, schemes: Sequence[str], headings: list[Heading], lines: list[Line]) -> str:
        raise NotImplementedError


class Canvas(Layout):
    name = "Canvas"
    headers: ClassVar = {"canvas_id": "ID", "student_id": "SIS User ID", "username": "SIS Login ID"}
    tries_each = True
    excused = "EX"
    pasted = re.compile(r"(?P<title>.*?)(?: \((?P<id>[0-9]+)\))?")
    reserved = ("Student", "LastName", "FirstName", "Section", "Integration ID", "Root Account")
    steps = (
        "In Canvas, open Grades and choose Import.",
        "Where it does not know a column, choose an assignment or “A new assignment”. The file "
        "sets that assignment's points possible.",
        "Look over the changes that it lists, and save them.",
    )

    def can_read(self, scheme: str, value: str) -> bool:
        if scheme == "canvas_id":
            return bool(re.fullmatch("[0-9]+", value))
        # It rewrites any cell that looks like a number with a comma, or with several points.
        is_rewritten = re.fullmatch(r"-?[0-9.,]+%?", value) and re.search(r",|\..*\.|\.$", value)
        return not is_rewritten and super().can_read(scheme, value)

    def title(self, wanted: str) -> str:
        """It silently drops what looks like a total, and takes a last (12) for an id."""
        total = r"(?i)(current|final|override) (?=score|points|grade)"
        return re.sub(r"\((\d+)\)$", r"[\1]", re.sub(total, r"\1-", wanted))

    def write(self, schemes: Sequence[str], headings: list[Heading], lines: list[Line]) -> str:
        titles = (f"{h.title} ({h.column_id})" if h.column_id else h.title for h in headings)
        rows = [
            ["Student", *self.headers.values(), "Section", *titles],
            ["    Points Possible", "", "", "", "", *(f"{h.out_of:.2f}" for h in headings)],
        ]
        for person, ids, marks in lines:
            # It would take a row with these words for the one above.
            name = person.sortable_name.replace("Points Possible", "Points possible")
            known_as = (ids.get(scheme, "") for scheme in self.headers)
            section = spreadsheet.text(person.section)
            rows.append([spreadsheet.text(name), *known_as, section, *marks])
        return spreadsheet.written(rows)


class Moodle(Layout):
    name = "Moodle"
    headers: ClassVar = {
        "email": "Email address",
        "student_id": "ID number",
        "username": "Username",
    }
    asks_for_columns = True
    no_mark = "-"
    reserved = ("First name", "Last name", "Last downloaded from this course")
    steps = (
        "In Moodle, open Grades, then Import, then CSV file. Keep UTF-8 and commas.",
        "Map from the first column to the user field of the same name.",
        "Map each column of marks to a grade item with the same maximum, or to a new one, whose "
        "maximum you then set. Ignore the names.",
        "One student whom Moodle does not know stops the whole import, so keep the roster current.",
    )

    def can_read(self, scheme: str, value: str) -> bool:
        # PHP takes 0 for nothing, and the row's marks can then go to the student above.
        return value != "0" and super().can_read(scheme, value)

    def caution(self, heading: Heading, highest: float) -> str:
        if highest > min(heading.out_of, 100):
            return "Moodle may refuse or cap marks over 100, or over the item's maximum."
        return ""

    def write(self, schemes: Sequence[str], headings: list[Heading], lines: list[Line]) -> str:
        (scheme,) = schemes
        header = [self.headers[scheme], "First name", "Last name", *(h.title for h in headings)]
        rows = (
            [ids[scheme], *map(spreadsheet.text, who.name_parts), *marks]
            for who, ids, marks in lines
        )
        return spreadsheet.written([header, *rows])


class Blackboard(Layout):
    name = "Blackboard"
    headers: ClassVar = {"username": "Username"}
    pasted = re.compile(r"(?P<title>.*?)(?:(?: \[[^\[\]]*\])? ?\|(?P<id>[0-9]+))?")
    reserved = (
        *("Last Name", "First Name", "Student ID"),
        *("Last Access", "Availability", "Child Course ID"),
    )
    steps = (
        "In Blackboard's Gradebook choose Upload; in the Grade Center, Work Offline, then Upload.",
        "Tick the columns of marks, and submit.",
    )

    def title(self, wanted: str) -> str:
        return wanted.replace("|", "/").replace("[", "(").replace("]", ")")

    def caution(self, heading: Heading, highest: float) -> str:
        if heading.column_id:
            return ""
        return (
            "Blackboard will make a new column, whose type and points possible you must then set. "
            "To fill a column that it has, give that column's heading."
        )

    def write(self, schemes: Sequence[str], headings: list[Heading], lines: list[Line]) -> str:
        titles = (
            f"{h.title} [Total Pts: {h.out_of:g} Score] |{h.column_id}" if h.column_id else h.title
            for h in headings
        )
        rows = [["Last Name", "First Name", "Username", "Student ID", *titles]]
        for person, ids, marks in lines:
            names = map(spreadsheet.text, reversed(person.name_parts))
            rows.append([*names, ids["username"], ids.get("student_id", ""), *marks])
        return spreadsheet.BYTE_ORDER_MARK + spreadsheet.written(rows, quote_all=True)


class Brightspace(Layout):
    name = "Brightspace"
    headers: ClassVar = {"student_id": "OrgDefinedId", "username": "Username"}
    pasted = re.compile(r"(?P<title>.*?)(?: Points Grade(?: <[^<>]*>)?)?(?P<id>)")
    steps = (
        "In Brightspace, open Grades, then Enter Grades, and choose Import.",
        "A column goes to the grade item of the same name, which must have the same maximum. For "
        "a new one, tick the box that creates items, choose Numeric and give its maximum.",
        "Look over the preview, and import.",
    )

    def can_read(self, scheme: str, value: str) -> bool:
        return super().can_read(scheme, f"#{value}")

    def title(self, wanted: str) -> str:
        """Angle brackets hold an item's settings, and these words say what kind it is."""
        kind = r"(?i)(points(?= grade)|grade(?= symbol)|text(?= grade)) "
        return re.sub(kind, r"\1-", wanted.replace("<", "(").replace(">", ")"))

    def caution(self, heading: Heading, highest: float) -> str:
        if highest > heading.out_of:
            return "Brightspace will cap the extra credit, unless the item is set to “Can Exceed”."
        return ""

    def write(self, schemes: Sequence[str], headings: list[Heading], lines: list[Line]) -> str:
        (scheme,) = schemes
        titles = (f"{heading.title} Points Grade" for heading in headings)
        rows = ([f"#{ids[scheme]}", *marks, "#"] for _, ids, marks in lines)
        header = [self.headers[scheme], *titles, "End-of-Line Indicator"]
        return spreadsheet.written([header, *rows])


LAYOUTS = {each.name.lower(): each() for each in (Canvas, Moodle, Blackboard, Brightspace)}
