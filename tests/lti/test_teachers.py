"""Moodle launches its editing and its non-editing teachers alike."""

from flask import request

from quizgen.course.lti import overseeing, syncing
from quizgen.course.people import staff as signing_in
from quizgen.course.people import team
from quizgen.store import staff
from quizgen.store.lti import contexts
from tests.lti.school import field, words

WHY = "Moodle has not shown that you may edit"


def roles(school, context="2"):
    return {s.name: s.role for s in staff.of_course(school.database, school.course_id(context))}


def sync(school):
    context = contexts.find(school.database, school.platform_id, "2")
    everyone = staff.of_course(school.database, context.course_id)
    syncing.sync(school.site, next(each for each in everyone if each.name == "User 1"), context)


def withhold_roster(school):
    school.lms.interfere = lambda: ("No", 403) if "members" in request.path else None


def test_a_non_editing_teacher_assists_until_an_instructor_promotes_them(school):
    school.lms.enrol("3", "non-editing teacher")
    teacher, home = school.launch("3")
    assert WHY in words(home)
    assert teacher.get(f"{home.request.path}/settings").status_code == 403
    browser, page = school.status()
    assert roles(school) == {"User 1": "instructor", "User 3": "assistant"}

    promote, staff_id = f"{page.request.path}/promote", field(page, "staff")
    assert "User 3 is now an instructor" in words(browser.post(page, promote, staff=staff_id))
    assert browser.post(page, promote, staff=staff_id).status_code == 404
    sync(school)
    assert WHY not in words(school.launch("3")[1])
    assert roles(school)["User 3"] == "instructor"

    boss = next(s for s in staff.of_course(school.database, school.course_id()) if s.id != staff_id)
    team.remove(school.database, boss, staff_id)
    school.launch("3")
    assert roles(school)["User 3"] == "assistant"


def test_being_first_into_a_copied_course_makes_nobody_its_instructor(school):
    school.choose(f"assessment:{school.set('exam').id}")
    (link,) = school.lms.copy_course("2", "3")
    school.lms.enrol("1", "non-editing teacher", "3")
    school.lms.enrol("4", "instructor", "3")
    assert "An instructor has yet to set this link up" in words(school.launch("1", link)[1])
    assert "/lms/links/" in school.launch("4", link)[1].request.path
    assert roles(school, "3") == {"User 1": "assistant", "User 4": "instructor"}


def test_without_a_roster_choosing_content_is_proof_and_it_lasts(school):
    withhold_roster(school)
    assert WHY in words(school.launch("1")[1])
    school.launch("1", "choose")
    # As when they switch role to see the course as a student does.
    for role in ("instructor", "student", "instructor"):
        school.lms.enrol("1", role)
        assert WHY not in words(school.launch("1")[1])
    assert roles(school) == {"User 1": "instructor"}

    key = signing_in.operator_link(school.database, "Made earlier").rpartition("=")[2]
    (owner,) = signing_in.invited(school.database, "link", key)
    school.launch("1", "choose")
    (context,) = contexts.of_course(school.database, school.course_id())
    overseeing.move(school.database, school.instructor(), context.id, owner)
    school.launch("1")
    assert roles(school)["User 1"] == "instructor"


def test_the_roster_gives_and_takes_the_right_to_edit(school):
    school.launch("1")
    school.lms.enrol("3", "non-editing teacher")
    school.launch("3")
    for role, here in (("instructor", "instructor"), ("non-editing teacher", "assistant")):
        school.lms.enrol("3", role)
        sync(school)
        school.launch("3")
        assert roles(school)["User 3"] == here


def test_a_manager_who_is_on_no_roster_is_still_an_instructor_after_a_sync(school):
    school.launch("1")
    school.lms.enrol("3", "instructor", status="Inactive")
    school.launch("3", "choose")
    sync(school)
    assert "User 3" not in roles(school)
    school.launch("3")
    assert roles(school)["User 3"] == "instructor"


def test_another_lms_is_taken_at_its_word(new_school):
    school = new_school("canvas").register()
    withhold_roster(school)
    assert roles(school) == {"User 1": "instructor"}
