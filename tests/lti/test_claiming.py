"""A student can edit their profile in the LMS, but that must not make them another student."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from quizgen.course.assessing import sitting
from quizgen.course.lti import syncing
from quizgen.course.people import enrolling, merging
from quizgen.course.people.entries import Entry
from quizgen.store import people
from quizgen.store.lti import contexts

EMAIL, NUMBER, USERNAME = (
    {"email": "ada@x.edu"},
    {"lis_person_sourcedid": "42"},
    {"username": "ada"},
)
ADA = Entry({"student_id": "42", **EMAIL, **USERNAME}, "Ada Byron")


def add_ada(school, has_work):
    (change,) = enrolling.bring_in(school.database, school.course_id(), [ADA]).changes
    if has_work:
        homework = school.set("homework")
        sitting.start(school.site, school.instructor(), homework, change.after.id, "")
    return change.after.id


def arrive(school, user, by="launch", **profile):
    """Give their learner's id."""
    school.lms.enrol(user, name=ADA.name, **profile)
    if by == "launch":
        assert school.launch(user)[1].status_code == 200
    else:
        context = contexts.find(school.database, school.platform_id, "2")
        syncing.sync(school.site, school.instructor(), context)
    return school.learner(user)


@pytest.mark.parametrize("by", ["launch", "sync"])
def test_a_row_with_work_needs_what_a_student_cannot_type(either, by):
    ada = add_ada(either, has_work=True)
    typed = [EMAIL, NUMBER] if either.lms.is_moodle else [EMAIL | {"lis_person_sourcedid": "77"}]
    for user, profile in zip("78", typed, strict=False):
        assert arrive(either, user, by, **profile) not in (ada, None)
        del either.lms.members["2"][user]
    proof = NUMBER | EMAIL if either.lms.is_moodle else NUMBER
    assert arrive(either, "9", by, **proof) == ada


def test_a_row_that_is_held_is_never_taken_and_the_newcomer_can_be_merged(school):
    ada = add_ada(school, has_work=False)
    assert arrive(school, "7", **EMAIL) == ada
    for _ in range(2):
        newcomer = arrive(school, "8", **EMAIL, **NUMBER, **USERNAME)
        assert newcomer != ada
    everyone = people.of_course(school.database, school.course_id())
    (twins,) = merging.suggest([*everyone.values()])
    assert (twins.kept.id, twins.other.id) == (ada, newcomer)
    merging.merge(school.database, school.instructor(), ada, newcomer)
    assert arrive(school, "8", **EMAIL) == ada


def test_of_newcomers_who_arrive_at_once_only_one_takes_the_row(school):
    ada = add_ada(school, has_work=False)

    def launch(user):
        learner_id = arrive(school, user, **EMAIL)
        school.database.disconnect()
        return learner_id

    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(launch, "789")].count(ada) == 1


def test_a_row_that_is_held_through_another_lms_is_not_taken_by_an_address(school):
    held = Entry({"lti:another": "1", **EMAIL}, ADA.name)
    ada = enrolling.find_or_make(school.database, school.course_id(), held)
    assert arrive(school, "7", **EMAIL) != ada
