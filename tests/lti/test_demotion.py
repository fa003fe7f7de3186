import pytest

from quizgen.course.errors import Forbidden, Unauthenticated
from quizgen.course.people import keys, personal_links, staff, team


@pytest.mark.parametrize("role", ["student", "assistant"])
def test_what_an_instructor_made_is_paused_while_the_lms_says_that_they_are_none(school, role):
    database, teacher = school.database, school.instructor()
    school.launch("5")
    key = keys.create_as(database, teacher, "lms", "Script")
    link = personal_links.for_one(database, teacher, school.learner("5")).partition("=")[2]
    invitation = team.invite(database, teacher, "Di", "assistant")[1].partition("=")[2]

    school.lms.enrol("1", role)
    school.launch("1")
    with pytest.raises(Unauthenticated, match="paused"):
        keys.authenticate(database, key)
    with pytest.raises(Forbidden):
        personal_links.follow(school.site, (), link)

    school.lms.enrol("1", "instructor")
    school.launch("1")
    assert keys.authenticate(database, key).maker == teacher.name
    assert personal_links.follow(school.site, (), link)
    with pytest.raises(Forbidden):
        staff.invited(database, "invitation", invitation)
