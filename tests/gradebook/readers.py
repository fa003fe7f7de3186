"""What each LMS does with a grade file. Nothing here comes from quizgen.

Canvas's and Moodle's rules are from their importers' source, and the others' from their manuals.
A reader gives `{(student, column): mark}`, where None erases a mark. It raises `Refused` where the
LMS would refuse the file, or would silently lose or misplace a mark.
"""

import csv
import io
import re


class Refused(Exception):
    pass


def need(holds, otherwise):
    if not holds:
        raise Refused(otherwise)


def table(data):
    text = data.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text, newline=""), strict=True)
    for separator in ",;":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            for cell in row:
                is_number = re.fullmatch(r"-|-?\d+(\.\d+)?", cell)
                need(is_number or not re.match(r"\s*[-=+@]", cell), "formula")
    need(all(len(row) == len(header) for row in rows), "ragged")
    need(len(set(header)) == len(header), "repeated column")
    return header, rows


def whose(users, field, value):
    found = [name for name, user in users.items() if value and user.get(field) == value]
    return found[0] if found else None


def number(cell):
    need(re.fullmatch(r"\d+(\.\d{1,2})?", cell), "not a mark")
    return float(cell)


def canvas(data, users):
    header, rows = table(data)
    header, *rows = ([_canvas_cell(cell) for cell in row] for row in (header, *rows))
    need(len(header) > 3 and "Student" in header[0] and "ID" in header[1], "header")
    fields = ["canvas_id"]
    if header[2:4] == ["SIS User ID", "SIS Login ID"]:
        fields += ["student_id", "username"]
    elif header[2] == "SIS Login ID":
        fields += ["username"]
    need("Section" in header[len(fields) + 1], "header")
    columns, marks = {}, {}
    for title in header[len(fields) + 2 :]:
        totals = "(Current|Final) (Score|Points|Grade)|Override (Score|Grade)"
        need(not re.search(totals, title), "dropped column")
        with_id = re.fullmatch(r".*\s\((\d+)\)", title)
        columns[header.index(title)] = int(with_id[1]) if with_id else title
    for row in rows:
        if "Points Possible" in row[0]:
            need(not any(row[1:3]), "a student taken for the points row")
            marks |= {("maximum", column): number(row[n]) for n, column in columns.items()}
            continue
        tried = (whose(users, field, row[n]) for n, field in enumerate(fields, 1))
        student = next(filter(None, tried), None)
        need(student, "unknown student")
        for n, column in columns.items():
            marks[student, column] = "EX" if row[n] == "EX" else number(row[n]) if row[n] else None
    return marks


def _canvas_cell(cell):
    if not re.fullmatch(r"-?[0-9.,]+%?", cell):
        return cell
    *whole, last = re.split("[,.]", cell.rstrip(",."))
    return f"{''.join(whole)}.{last}" if whole else last


def moodle(data, users):
    """With the first column mapped to the field of its name, and the names ignored."""
    header, rows = table(data)
    fields = {"ID number": "student_id", "Username": "username", "Email address": "email"}
    need(header[0] in fields, "header")
    need("Last downloaded from this course" not in header, "taken for a time")
    marks = {}
    for row in rows:
        need(row[0].strip() not in ("", "0"), "goes to the student above")
        student = whose(users, fields[header[0]], row[0].strip())
        need(student, "unknown student")
        for title, cell in zip(header[1:], row[1:], strict=True):
            if title not in ("First name", "Last name"):
                marks[student, title] = None if cell in ("", "-") else number(cell)
    return marks


def blackboard(data, users):
    header, rows = table(data)
    need("Username" in header, "header")
    about = ("Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability")
    marks = {}
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        need(row["Username"], "no username")
        student = whose(users, "username", row["Username"])
        need(student, "unknown student")
        for title in (title for title in header if title not in about):
            _, bar, id = title.rpartition("|")
            need(id.isdigit() or not bar, "column id")
            marks[student, int(id) if bar else title] = number(row[title]) if row[title] else None
    return marks


def brightspace(data, users):
    header, rows = table(data)
    fields = {"OrgDefinedId": "student_id", "Username": "username"}
    first = 2 if header[:2] == [*fields] else 1
    need(header[0] in fields and header[-1] == "End-of-Line Indicator", "header")
    items = [re.fullmatch(r"([^<>]+?) Points Grade( <.*>)?", title) for title in header[first:-1]]
    need(all(items), "not a grade item")
    marks = {}
    for row in rows:
        need(row[0].startswith("#") and row[-1] == "#", "no #")
        student = whose(users, fields[header[0]], row[0][1:])
        need(student, "unknown student")
        for item, cell in zip(items, row[first:-1], strict=True):
            marks[student, item[1]] = number(cell) if cell else None
    return marks


READERS = {read.__name__: read for read in (canvas, moodle, blackboard, brightspace)}
