from flask import request

from quizgen.course import attempts
from quizgen.course.assessing import sitting
from quizgen.course.people import enrolling
from quizgen.course.people.entries import Entry
from quizgen.store import people, questions, variants
from tests.classroom import right_answers
from tests.lti.school import field, words


def sync(school):
    browser, page = school.status()
    return words(browser.post(page, f"{page.request.path}/sync", context=field(page, "context")))


def standings(school):
    everyone = people.of_course(school.database, school.course_id()).values()
    return {each.name: each.standing for each in everyone}


def test_the_roster_comes_in_page_by_page_and_follows_the_lms(either):
    lms = either.lms
    enrolling.bring_in(either.database, either.course_id(), [Entry({"username": "au"}, "Auditor")])
    lms.enrol("3", "assistant")
    lms.enrol("4", "observer")
    lms.enrol("7", status="Inactive")
    lms.enrol("8")
    assistant, page = either.launch("3")
    student, _ = either.launch("6")
    lms.calls.clear()
    assert "2 new, 0 changed, 0 back, 0 left and 1 unchanged" in sync(either)
    assert lms.calls.count("/2/members") == 4
    names = ("Auditor", "User 5", "User 6", "User 8")
    assert standings(either) == dict.fromkeys(names, "active")

    del lms.members["2"]["6"], lms.members["2"]["3"]
    assert "1 left" in sync(either)
    assert standings(either) == dict.fromkeys(names, "active") | {"User 6": "inactive"}
    assert student.get("/work").status_code == 403
    assert assistant.get(page.request.path).status_code == 401
    lms.enrol("6")
    assert "1 back" in sync(either)


def test_moodles_non_editing_teacher_is_staff_once_they_have_launched(school):
    school.lms.enrol("3", "non-editing teacher")
    sync(school)
    assert standings(school)["User 3"] == "active"
    browser, page = school.launch("3")
    sync(school)
    assert standings(school)["User 3"] == "inactive"
    assert browser.get(page.request.path).status_code == 200


def test_an_assistant_whom_the_roster_lists_as_a_student_is_signed_out(new_school):
    school = new_school("canvas").register()
    school.lms.enrol("3", "assistant")
    browser, page = school.launch("3")
    school.lms.enrol("3")
    sync(school)
    assert standings(school)["User 3"] == "active"
    assert browser.get(page.request.path).status_code == 401


def test_a_list_that_breaks_off_or_is_empty_changes_nothing(school):
    school.launch("6")
    for reply, reason in (
        (lambda: ("Oh dear", 500) if "from" in request.args else None, "answered 500"),
        (lambda: {"members": []}, "lists nobody"),
        (lambda: "<html>", "not JSON"),
        (lambda: ({"members": []}, {"Link": f"<{request.url}>; rel=next"}), "repeats itself"),
    ):
        school.lms.interfere = lambda reply=reply: reply() if "members" in request.path else None
        assert reason in sync(school)
        assert standings(school) == {"User 6": "active"}


def test_a_student_who_worked_by_personal_link_gets_the_mark_on_launch_or_sync(school):
    database, homework = school.database, school.set("homework")
    rows = [Entry({"username": f"u{user}"}, f"User {user}") for user in "56"]
    for change in enrolling.bring_in(database, school.course_id(), rows).changes:
        sat, _ = sitting.start(school.site, school.instructor(), homework, change.after.id, "")
        first = variants.get(
            database, sat.course_id, questions.of_sitting(database, sat.id)[0].variant_id
        )
        attempts.submit(database, school.instructor(), first.id, right_answers(first.variant))
    for user in "56":
        school.lms.enrol(user, username=f"u{user}")
    link = school.choose(f"assessment:{homework.id}")
    school.deliver(minutes=1)
    assert "has not told quizgen of 2 on your roster" in words(school.status()[1])
    school.launch("5")
    school.deliver()
    assert school.lms.scores == [(link, "5", 4)]
    sync(school)
    school.deliver()
    assert school.lms.scores[1:] == [(link, "6", 4)]
