"""What an instructor does again and again in a term, and the slips that are easy to make."""

import re

from quizgen.course.banking import bank_editing, banks
from tests.api.teach.test_assessing import FORM, place, stored, words
from tests.api.teach.test_secrets import FIXED


def test_next_weeks_homework_keeps_the_terms_and_the_local_times(classroom):
    dates = {"opens": "2027-11-01T09:00", "closes": "2027-11-05T17:00"}  # the clocks then go back
    late = [{"until": "2027-11-06T17:00", "percent": 50}]
    last = classroom.set("homework", title="Week 09", attempts=5, late=late, room_code="x", **dates)
    teacher, new = classroom.staff_browser(), f"{classroom.root}/assessments/new"
    for path in (place(classroom, last), f"{new}?after={last.id}", f"{new}?bank=unit-6"):
        assert f"after={last.id}" in teacher.get(path).text
    page = teacher.get(f"{new}?bank=unit-6&after={last.id}").text
    expected = {
        "title": "Week 10",
        "opens": "2027-11-08T09:00",
        "closes": "2027-11-12T17:00",
        "until1": "2027-11-13T17:00",
        "percent1": "50",
        "attempts": "5",
        "room_code": "",
    }
    assert dict(re.findall(r'name="(\w+)"[^>]* value="([^"]*)"', page)).items() >= expected.items()


def test_taking_time_from_those_who_are_working_is_asked_about(classroom):
    exam, teacher = classroom.set(), classroom.staff_browser()
    classroom.start(exam, classroom.enrol("ada"))
    edit = f"{place(classroom, exam)}/edit"
    for slip in ({"minutes": "12"}, {"closes": "2027-12-17T09:30"}):
        assert "takes time from 1 student" in words(teacher.post(edit, FORM | slip), 422)
    assert stored(classroom) == exam
    teacher.post(edit, FORM | {"minutes": "130"})
    assert stored(classroom).minutes == 130
    teacher.post(edit, FORM | {"minutes": "12", "shorten": "1"})
    assert stored(classroom).minutes == 12


def test_staff_read_a_time_limit_as_students_do(classroom):
    exam, teacher = classroom.set(), classroom.staff_browser()
    ada = classroom.enrol("ada", extra_percent=25)
    long = classroom.set("homework", minutes=60 * 60)
    assert "10 points · 2 hours" in words(teacher.get(classroom.root))
    assert "Time limit 2 hours" in words(teacher.get(place(classroom, exam)))
    assert "2 hours 30 minutes" in words(teacher.get(f"{place(classroom, exam)}/students/{ada}"))
    assert "Time limit 2 days 12 hours" in words(teacher.get(place(classroom, long)))


def test_a_bank_says_which_assessments_lack_its_edits(classroom):
    asking, teacher = (classroom.site, classroom.instructor), classroom.staff_browser()
    bank_editing.create(*asking, FIXED, "mine")
    exam, page = classroom.set(bank="mine", title="Midterm"), f"{classroom.root}/banks/mine"
    assert "before your edits" not in words(teacher.get(page))
    bank_editing.replace(*asking, "mine", FIXED.replace("3", "4"), None)
    assert "“Midterm” was set from this bank before your edits" in words(teacher.get(page))
    teacher.post(f"{place(classroom, exam)}/edit?bank=mine", FORM)
    assert "before your edits" not in words(teacher.get(page))


def test_one_click_covers_a_topic_and_a_second_adds_nothing(classroom):
    bank_editing.create(classroom.site, classroom.instructor, FIXED, "mine")
    teacher, drawn = classroom.staff_browser(), []
    for _ in range(2):
        teacher.post(f"{classroom.root}/banks/mine/outcomes", {"topic": "search"})
        drawn.append(banks.load(classroom.site, classroom.id, "mine"))
    assert {each.status for each in banks.covered(classroom.site, drawn[0])["search"]} == {"sure"}
    assert drawn[0].toml == drawn[1].toml


def test_an_exports_report_can_be_read_before_it_is_downloaded(classroom):
    form = {"format": "moodle", "paper": "a4", "variants": "1", "report": "1"}
    page = words(classroom.staff_browser().post(f"{classroom.root}/banks/quiz/export", form))
    assert "Hints are left out" in page
    assert "The seed is" not in page
