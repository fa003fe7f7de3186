import pytest

from quizgen.course.assessing import allowing, marks
from quizgen.course.errors import Forbidden, NotFound
from quizgen.course.people import enrolling, merging, naming, roster
from quizgen.course.people.entries import Entry
from quizgen.store import marks as marks_table
from quizgen.store import sittings
from quizgen.store.merging import DROPPED, MOVED
from tests.databases import everything, only_sqlite


@only_sqlite
def test_every_table_of_a_learner_is_merged(classroom):
    """If this fails, add the new table to `quizgen.store.merging.MOVED`."""
    read = classroom.database.read
    of_learners = set()
    for table in classroom.database.tables():
        columns = {row[1] for row in read(f"PRAGMA table_info({table})")}
        keys = {row[3] for row in read(f"PRAGMA foreign_key_list({table})") if row[2] == "learners"}
        assert keys <= {"learner_id"}, table
        if "learner_id" in columns:
            of_learners.add(table)
    assert of_learners == {*MOVED, *DROPPED}
    for table in MOVED.keys() - {"sittings"}:
        indexes = (row[1] for row in read(f"PRAGMA index_list({table})") if row[2])
        unique = ({row[2] for row in read(f"PRAGMA index_info({index})")} for index in indexes)
        clashing = [columns - {"learner_id"} for columns in unique if "learner_id" in columns]
        assert clashing == ([] if MOVED[table] is None else [set(MOVED[table])]), table


def test_the_kept_sitting_stands_and_all_else_moves(classroom):
    database, instructor = classroom.database, classroom.instructor
    kept, other = classroom.enrol("ada"), classroom.enrol("a.l", extra_percent=25)
    both, only_other = classroom.set("homework"), classroom.set("homework")
    standing, aside = classroom.start(both, kept), classroom.start(both, other)
    moved = classroom.start(only_other, other)
    for homework, sat, number in ((both, standing, 0), (both, aside, 1), (only_other, moved, 1)):
        classroom.answer(homework, sat, classroom.paper(sat)[number])
    allowing.allow(database, instructor, both, other, excused=True)
    allowing.allow(database, instructor, only_other, kept, excused=True)
    allowing.allow(database, instructor, only_other, other, extra_minutes=5)
    browser = classroom.student_browser(other)

    merged = merging.merge(database, instructor, kept, other)

    assert (merged.label, merged.extra_percent) == ("ada", 25)
    assert naming.known(database, classroom.id, "a.l") == kept
    for homework, points in ((both, 4), (only_other, 6)):
        assert [(m.learner_id, m.points) for m in marks.of_class(database, homework)] == [
            (kept, points)
        ]
        assert marks_table.given(database, homework.id, None)[kept].points == points
    assert [(s.id, s.points) for s in sittings.set_aside_for(database, both.id, kept)] == [
        (aside.id, 6)
    ]
    assert other not in str(everything(database))
    assert "Ada" in browser.get("/data").text


def test_a_paper_that_was_only_opened_gives_way_to_one_with_answers(classroom):
    kept, other, work = classroom.enrol("ada"), classroom.enrol("a.l"), classroom.set("homework")
    classroom.start(work, kept)
    sat = classroom.start(work, other)
    classroom.answer(work, sat, classroom.paper(sat)[0])
    merging.merge(classroom.database, classroom.instructor, kept, other)
    assert marks_table.given(classroom.database, work.id, None)[kept].points == 4


def test_only_an_instructor_of_the_course_merges(classroom):
    pair = classroom.enrol("ada"), classroom.enrol("bob")
    with pytest.raises(Forbidden):
        merging.merge(classroom.database, classroom.assistant, *pair)
    stranger = classroom.another_course().enrol("cy")
    with pytest.raises(NotFound):
        merging.merge(classroom.database, classroom.instructor, pair[0], stranger)


def test_suggestions_and_an_import_after_merging(classroom):
    database, instructor = classroom.database, classroom.instructor
    entries = [
        Entry({"student_id": "1", "email": "al@example.edu"}, "Ada Lovelace"),
        Entry({"email": "countess@example.org"}, "LOVELACE, Ada"),
        Entry({"student_id": "2"}, "Wei Chen"),
        Entry({"student_id": "3", "username": "wchen"}, "Wei Chen"),
    ]
    enrolling.bring_in(database, classroom.id, entries)
    naming.named(database, classroom.id, "WChen@example.edu")
    found = merging.suggest(roster.listed(database, instructor))
    assert [(each.kept.label, each.other.label) for each in found] == [
        ("3", "WChen@example.edu"),
        ("1", "countess@example.org"),
    ]
    merging.merge(database, instructor, found[1].kept.id, found[1].other.id)
    again = enrolling.bring_in(database, classroom.id, entries)
    assert {change.kind for change in again.changes} == {"unchanged"}
    assert [each.reason for each in again.skipped] == ["The same student as row 1."]
