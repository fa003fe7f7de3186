import html
import re

import pytest

from quizgen.course.assessing import setting
from tests.gradebook.readers import READERS, Refused, table
from tests.gradebook.term import enrol, sit, term

PATH = "/api/v1/gradebook/file"


def imported(client, users, format, **query):
    """The marks that the LMS would take, and why each other student is left out."""
    query = {"format": format, **query}
    file, preview = (client.get(path, query_string=query) for path in (PATH, f"{PATH}/preview"))
    assert file.status_code == 200, file.json
    left_out = {each["learner"]: each["reason"] for each in preview.json["left_out"]}
    assert int(file.headers["Left-Out"]) == len(left_out)
    marks = READERS[format](file.data, users)
    return {at: mark for at, mark in marks.items() if at[0] != "maximum"}, left_out


def test_only_what_was_asked_for_reaches_the_lms(classroom):
    t, client = term(classroom), classroom.rest()
    for format in READERS:

        def marks(column="Midterm", format=format, **query):
            given = imported(client, t.users, format, **query)[0]
            return {who: mark for (who, title), mark in given.items() if title == column}

        excused = {"di": "EX"} if format == "canvas" else {}
        usual = {"ada": 10, "bo": 0, "ed": 4, **excused}
        given, left_out = imported(client, t.users, format)
        assert given == {(who, "Midterm"): mark for who, mark in usual.items()}
        assert left_out.keys() == t.users.keys() - usual.keys()
        assert (left_out["cy"], left_out["flo"]) == (
            "Absent from Midterm.",
            "No longer on the roster.",
        )
        assert marks(absent="zero") == usual | {"cy": 0}
        assert marks(absent="excused") == usual | ({"cy": "EX"} if excused else {})
        assert marks(erase=True) == {"cy": None, "di": None} | usual
        both = f"{t.midterm.id},{t.homework.id}"
        assert marks(assessments=both) == {}
        assert marks("Homework", assessments=both, unfinished=True) == {"bo": 4}
        refusal = client.get(f"{PATH}?format={format}&assessments={t.final.id}")
        assert (refusal.status_code, "not released" in refusal.json["detail"]) == (422, True)
        assert marks("Final", assessments=t.final.id, unreleased=True) == {"ada": 6}

    canvas = READERS["canvas"](client.get(f"{PATH}?format=canvas").data, t.users)
    assert canvas["maximum", "Midterm"] == 10
    header, _ = table(client.get(f"{PATH}?format=moodle&identifier=username").data)
    assert header[0] == "Username"
    _, rows = table(client.get(f"{PATH}?format=csv&absent=excused&assessments={t.midterm.id}").data)
    assert [row[8:] for row in rows if row[0] == "cy"] == [["excused", "0.00", "0.00", ""]]
    for format, heading, column in (
        ("canvas", "Final Score (77)", 77),
        ("blackboard", "Test 1 [Total Pts: 10 Score] |77", 77),
        ("brightspace", "Test 1 Points Grade <Numeric MaxPoints:10>", "Test 1"),
        ("moodle", "Test 1", "Test 1"),
    ):
        given, _ = imported(client, t.users, format, assessments=t.midterm.id, columns=heading)
        assert given["ed", column] == 4
    for bad in (
        *("assessments=", "assessments=%00", "identifier=email", "columns=x"),
        f"assessments={both}&columns=A+(7)%0AB+(7)",
        f"assessments={both}&columns={'x' * 500}",
    ):
        assert client.get(f"{PATH}?format=canvas&{bad}").status_code in (404, 422)


def test_awkward_titles_each_get_a_column_of_their_own(classroom):
    titles = (
        *("Final Score", "Quiz (2027)", "Quiz", "Quiz", "Quiz no. 2", "Section", "Username", "1,5"),
        *("=SUM(A1)", "a;@b", "A|7", "x <y> Points Grade", "Last downloaded from this course"),
    )
    users = {"ada": {"username": "ada"}}
    learner, ids = enrol(classroom, "ada", "Ada", **users["ada"]), []
    for title in titles:
        classroom.clock.advance(seconds=1)
        homework = classroom.set("homework", title=title)
        sit(classroom, homework, learner)
        ids.append(homework.id)
    client = classroom.rest()
    for format in READERS:
        marks, _ = imported(client, users, format, assessments=",".join(ids))
        assert [type(column) for _, column in marks] == [str] * len(titles)
        if format == "canvas":
            renamed = {"Final-Score", "Quiz [2027]", "Homework Section", "Homework =SUM(A1)"}
            assert renamed <= {column for _, column in marks}
        # Even alone, the second must not land on the first.
        assert [*imported(client, users, format, assessments=ids[3])[0]] == [("ada", "Quiz no. 2")]


def test_an_identifier_matches_as_it_is_or_its_student_is_left_out(classroom):
    awkward = ("=a", "+1x", "-b", "@c", "0", "1.2.3", "007", "27/1", "o'neil@x")
    users = {f"s{n}": {"student_id": id, "username": id} for n, id in enumerate(awkward)}
    users |= {"canvas": {"username": "-d", "canvas_id": "5"}, "bare": {}}
    names = ["=cmd|x", "Points Possible", 'A "B", C;+D', "@e -f"]
    for n, (label, ids) in enumerate(users.items()):
        enrol(classroom, label, (names + ["Same Name"] * 9)[(n + 7) % 11], "-lab", **ids)
    exam = classroom.set()
    classroom.clock.advance(days=2)
    setting.release(classroom.database, classroom.instructor, exam, True)
    client, formulas = classroom.rest(), {"s0", "s1", "s2", "s3"}
    for format, unknown in {
        "canvas": formulas | {"s5"},
        "moodle": formulas | {"s4", "canvas"},
        "blackboard": formulas | {"canvas"},
        "brightspace": set(),
    }.items():
        marks, left_out = imported(client, users, format, absent="zero")
        assert left_out.keys() == unknown | {"bare"}
        assert {who for who, _ in marks} == users.keys() - left_out.keys()
        assert "The roster has no" in left_out["bare"]
    table(client.get(f"{PATH}?format=csv").data)


def test_the_pages_download_what_they_showed(classroom):
    t, browser = term(classroom), classroom.staff_browser()
    check = f"{classroom.root}/gradebook/file/check?format=canvas&absent=zero"
    asked = f"&assessment={t.midterm.id}&assessment={t.final.id}&column-{t.final.id}=Exam+(8)"
    refused = browser.get(check + asked)
    assert refused.status_code == 422
    assert 'value="Exam (8)"' in refused.text
    assert browser.get(check).status_code == 422
    page = browser.get(f"{check}{asked}&unreleased=1").text
    assert all(words in page for words in ("Has not started Final.", "A file for each assessment"))
    link = html.unescape(re.search(r'href="([^"]*/download[^"]*)"', page)[1])
    marks = READERS["canvas"](browser.get(link, buffered=True).data, t.users)
    assert (marks["ada", "Midterm"], marks["ada", 8], len(marks)) == (10, 6, 4)


CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section,"


@pytest.mark.parametrize(
    ("format", "text", "why"),
    [
        ("canvas", "Student,ID,Email,Section,Q\nA,5,a,,1", "header"),
        ("canvas", f"{CANVAS}Final Score\nA,5,,,,1", "dropped"),
        ("canvas", f"{CANVAS}Q,Q\nA,5,,,,1,2", "repeated"),
        ("canvas", f"{CANVAS}Q\nA,,1.2.3,,,1", "unknown"),
        ("canvas", f"{CANVAS}Q\nPoints Possible,5,,,,1", "points row"),
        ("canvas", f"{CANVAS}Q\n=A1,5,,,,1", "formula"),
        ("canvas", f'{CANVAS}Q\nA,5,,,,"1,200"', "not a mark"),
        ("moodle", "Username,Q\na,EX", "not a mark"),
        ("moodle", "Username,Q\na,1\n,2", "above"),
        ("moodle", "Username,Q\n'a,1", "unknown"),
        ("moodle", "Username,Q;=1\na,1", "formula"),
        ("blackboard", "Student ID,Q\n1.2.3,1", "header"),
        ("blackboard", "Username,Q\n,1", "no username"),
        ("blackboard", "Username,Q|x\na,1", "column id"),
        ("brightspace", "Username,Q Points Grade\n#a,1", "header"),
        ("brightspace", "Username,Email,End-of-Line Indicator\n#a,x,#", "grade item"),
        ("brightspace", "Username,Q Points Grade,End-of-Line Indicator\na,1,#", "no #"),
    ],
)
def test_the_readers_refuse(format, text, why):
    users = {"a": {"canvas_id": "5", "student_id": "1.2.3", "username": "a"}}
    with pytest.raises(Refused, match=why):
        READERS[format](text.encode(), users)
