import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from quizgen.course.errors import Invalid
from quizgen.course.people import roster_files, sheets, tables
from quizgen.course.people.entries import tidy

SAMPLES = Path(__file__).parent / "rosters"
EXCEL = (SAMPLES / "excel.csv").read_text(encoding="utf-8")
NAMES = ["Zoë Côté", "Jürgen Müller", "José María Núñez O'Brien"]
NUMBERS = ["0012345", "0098765", "1500321"]


def read(data, columns=None, encoding=""):
    data = data.encode() if isinstance(data, str) else data
    return roster_files.read(tables.read(data, encoding), columns)


def students(data, **options):
    return [tidy(entry)._replace(row=0) for entry in read(data, **options).entries]


def workbook(*tabs, number_format=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in tabs:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
            sheet.cell(sheet.max_row, 2).number_format = number_format or "General"
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("lms", "others", "skipped"),
    [
        ("canvas", {"username": "zcote", "canvas_id": "4101"}, [2, 3, 7]),
        ("moodle", {"email": "zcote@example.edu"}, [5]),
        ("blackboard", {"username": "zcote"}, [5]),
        ("brightspace", {"username": "zcote", "email": "zcote@example.edu"}, []),
        ("excel", {"email": "zcote@example.edu"}, []),
    ],
)
def test_each_lms(lms, others, skipped, encoding):
    listing = read((SAMPLES / f"{lms}.csv").read_text(encoding="utf-8").encode(encoding))
    assert [entry.name for entry in listing.entries] == NAMES
    assert [entry.identifiers["student_id"] for entry in listing.entries] == NUMBERS
    assert listing.entries[0].identifiers == {"student_id": "0012345", **others}
    assert [each.row for each in listing.skipped] == skipped
    if lms != "excel":
        assert listing.entries[2].family_name == "Núñez O'Brien"


@pytest.mark.parametrize(
    "saved",
    [
        *(EXCEL.replace(",", separator) for separator in (";", "\t", "|", ":", " , ")),
        *(EXCEL.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", "\n,,,\n", ",,\n")),
        "Class list, Winter 2028\nSection: A1\n\n" + EXCEL,
        "sep=;\n" + EXCEL.replace(",", ";"),
        EXCEL.replace("Name,Student ID,Email", "FULL NAME,student_no.,E-Mail"),
        EXCEL.replace("Student ID", "Student #"),
        EXCEL.replace("0012345", '="0012345"').replace("0098765", "'0098765"),
        EXCEL.replace("1500321", "1500321.0").replace("Zoë", "Zoe\u0308\u200b\xa0"),
        EXCEL.replace("Jürgen", EXCEL.partition("\n")[0] + "\nJürgen") + "3 students\n",
        EXCEL.encode("mac_roman"),
        EXCEL.replace(",", "\t").encode("utf-16-le"),
    ],
    ids=range(19),
)
def test_an_ordinary_variation_reads_as_the_clean_file(saved):
    assert students(saved) == students(EXCEL)


def test_a_workbook_keeps_the_zeros_that_it_shows():
    top, *rows = (line.split(",") for line in EXCEL.splitlines())
    numbered = [[name, int(number), *rest] for name, number, *rest in rows]
    data = workbook([["Notes"]], [["Class list"], [], top, *numbered], number_format="0000000")
    assert students(data) == students(EXCEL)
    with pytest.raises(Invalid, match="both look like rosters"):
        read(workbook([top, *rows], [top, *rows]))


def test_the_instructor_can_choose_the_columns_and_the_encoding():
    data = "Imię i nazwisko;Numer albumu\nŁukasz Żak;004211\n".encode("cp1250")
    with pytest.raises(Invalid, match="Choose the columns"):
        read(data)
    (entry,) = students(data, columns={"name": 0, "student_id": 1}, encoding="cp1250")
    assert (entry.name, entry.identifiers) == ("Łukasz Żak", {"student_id": "004211"})


def test_without_headings_the_first_row_is_a_student():
    assert len(students("ada@example.edu\nbob@example.edu")) == 2
    headless = EXCEL.partition("\n")[2]
    assert [e.name for e in students(headless, columns={"name": 0, "email": 2})] == NAMES
    assert [each.row for each in read("Ada,al\nBob,bk", {"username": 1}).skipped] == [1]


def test_staff_and_those_who_dropped_are_skipped():
    listing = read("Email,Role,Status\na@x.ca,Student,\nb@x.ca,Teacher,\nc@x.ca,Student,Dropped")
    assert (len(listing.entries), [each.row for each in listing.skipped]) == (1, [3, 4])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no students"),
        ("Name,Email\n", "no students"),
        ("Name,Section\nAda,A1", "names alone"),
        ("Name,Student ID,ID number\nAda,1,2", r"column 2 .* column 3 .* student ID"),
        (EXCEL.replace("0098765", "1.23457E+11"), "row 3, a spreadsheet has rounded"),
        (EXCEL.replace("Jürgen Müller", "Müller, Jürgen"), "Row 3 has more cells"),
        (EXCEL.replace("Jürgen", '"Jürgen'), "Row 3 opens a quotation mark"),
        (EXCEL.replace("jmuller@", "jmuller."), "row 3, .* not an e-mail address"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as CSV"),
        (b"PK\3\4 and no more", "cannot be read"),
        (b"\0\1\2\0\0" * 41, "not text"),
        ("x" * 200_000, "far too long"),
        ("Email\n" + "a@b.c\n" * (sheets.MAX_ROWS + 1), "at most 25,000 rows"),
        (b" " * (sheets.MAX_BYTES + 1), "at most 5,000,000 bytes"),
    ],
    ids=range(14),
)
def test_what_is_refused_and_why(data, cause):
    with pytest.raises(Invalid, match=cause):
        read(data)


def test_a_zip_bomb_is_not_unpacked():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        bomb.writestr("xl/sharedStrings.xml", bytes(sheets.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(Invalid, match="unpacks to over"):
        read(file.getvalue())
