"""Choosing content, and what becomes of a link when its course is copied or joined to another."""

from dataclasses import replace

from quizgen.course.archiving import purging
from quizgen.course.assessing import setting
from quizgen.course.banking import bank_editing, publishing
from quizgen.course.lti import handshake, overseeing
from quizgen.course.people import staff
from quizgen.store import assessments
from tests.lti.conftest import PAIR
from tests.lti.school import User, field, words

NEXT_YEAR = {"opens": "2028-12-15T09:00", "closes": "2028-12-16T09:00", "timezone": "Europe/London"}


def copied(school, old="2", new="3", instructor="1"):
    school.lms.enrol(instructor, "instructor", new)
    school.lms.enrol("5", context=new)
    return school.lms.copy_course(old, new)


def test_bad_choices_come_back_as_typed(new_school):
    school = new_school("canvas").register()
    browser, page = school.launch("1", "choose")
    assert 'type="radio"' in page.text
    assert "bank:quiz" not in page.text  # It is not published.
    for form, reason in (
        ({}, "Choose something"),
        ({"choice": "bank:quiz"}, "no longer has"),
        ({"choice": ["bank:unit-6", "bank:features"]}, "no more than 1"),
        ({"choice": "bank:unit-6", "points:bank:unit-6": "nan"}, "Points are a number"),
        ({"choice": "bank:unit-6", "points:bank:unit-6": "-3"}, "Points are a number"),
    ):
        reply = browser.post(page, **form)
        assert (reply.status_code, reason in words(reply)) == (422, True)
    assert 'value="-3"' in reply.text
    assert 'value="bank:unit-6" checked' in reply.text
    assert "lineItem" not in school.lms.links[school.choose("bank:unit-6", "0")]
    school.lms.enrol("3", "assistant")
    for user in "35":
        assert "Only an instructor" in words(school.launch(user, "choose")[1])
    school.clock.advance(hours=9)
    assert browser.get(page.request.path).status_code == 409


def test_an_altered_link_is_refused(school):
    link = school.lms.links[school.choose("template:cnn.conv-layer")]
    link["url"] = link["url"].replace("conv-layer", "pooling")
    assert "has been altered" in words(school.launch("5", "1")[1])


def test_a_copied_link_leads_to_a_copy_with_new_dates(school):
    bank_editing.create(school.site, school.instructor(), PAIR, "pair")
    late = [{"until": "2027-12-19T09:00", "percent": 50}]
    old = school.set("homework", bank="pair", title="Week 1", attempts=7, late=late)
    for choice in (f"assessment:{old.id}", f"assessment:{old.id}", "template:rl.q-update"):
        school.choose(choice)
    link, twin, practice = copied(school)
    assert school.launch("5", practice)[1].request.path == "/practice/rl.q-update"
    assert "yet to set this up" in words(school.launch("5", link)[1])

    browser, page = school.launch("1", link)
    assert "Copy it from CMPUT 262" in words(page)
    refused = browser.post(page, **NEXT_YEAR | {"closes": "2028-01-01T09:00"})
    assert "must close after it opens" in words(refused)
    assert field(refused, "closes") == "2028-01-01T09:00"
    for _ in range(2):
        browser.post(page, **NEXT_YEAR)
    (new,) = assessments.of_course(school.database, school.course_id("3"))
    assert (new.title, new.attempts, new.opens_at) == ("Week 1", 7, "2028-12-15T09:00:00.000Z")
    assert new.late == (("2028-12-17T09:00:00.000Z", 50),)
    assert school.site.library.find(new.course_id, "pair").toml == PAIR
    for each in (link, twin):
        assert school.launch("5", each)[1].request.path == f"/work/{new.id}"
    assert school.launch("5", "1")[1].request.path == f"/work/{old.id}"

    # A copy of the copy still names the first, and yet gets what was changed since.
    setting.change(school.site, school.instructor("3"), new, {"title": "Week one"})
    assert "“Week one” comes with" in words(school.launch("1", copied(school, "3", "4")[0])[1])


def test_a_copy_says_which_corrections_it_leaves_behind(school):
    old = school.set("homework")
    void = {"id": "1", "kind": "void", "template": "rl.q-update", "part": "", "summary": "Voided Q"}
    assessments.set_corrections(school.database, replace(old, corrections=(void,)))
    school.choose(f"assessment:{old.id}")
    assert "mend the questions. Voided Q." in words(school.launch("1", copied(school)[0])[1])


def test_holding_an_exams_link_is_no_claim_to_it(school):
    school.choose(f"assessment:{school.set('exam').id}")
    school.lms.enrol("6", "assistant")
    school.launch("6")
    (link,) = copied(school, instructor="6")
    browser, page = school.launch("6", link)
    assert "Only an instructor of that course may" in words(page)
    assert browser.post(page, **NEXT_YEAR).status_code == 403
    old = assessments.of_course(school.database, school.course_id())[0]
    assert browser.post(page, name=old.id).status_code == 422
    assert "incomplete" in words(browser.post(page, proof="nonsense"))
    assert assessments.of_course(school.database, school.course_id("3")) == []

    invitation = staff.new_link(school.database, "invitation", [school.instructor()])
    browser.post(browser.post(page, proof=invitation), **NEXT_YEAR)
    assert len(assessments.of_course(school.database, school.course_id("3"))) == 1


def test_a_courses_own_bank_is_copied_with_its_link(school):
    bank_editing.create(school.site, school.instructor(), PAIR, "pair")
    publishing.publish(school.site, school.instructor(), "bank", "pair")
    school.choose("bank:pair")
    (link,) = copied(school)
    browser, page = school.launch("1", link)
    browser.post(page)
    assert "0 of 2 mastered" in words(school.launch("5", link)[1])


def test_a_link_whose_homework_was_deleted_can_be_led_to_another(school):
    gone, kept = school.set("homework"), school.set("homework")
    school.launch("5", link := school.choose(f"assessment:{gone.id}"))
    setting.delete(school.database, school.instructor(), gone)
    browser, page = school.launch("1", link)
    assert "deleted or withdrawn" in words(page)
    browser.post(page, name=kept.id)
    assert school.launch("5", link)[1].request.path == f"/work/{kept.id}"


def test_an_instructor_can_join_a_course_that_they_prove_to_teach(school):
    proof = staff.operator_link(school.database, "Made earlier")
    (owner,) = staff.invited(school.database, "link", proof.rpartition("=")[2])
    browser, page = school.status()
    move, context = f"{page.request.path}/move", field(page, "context")
    assert browser.post(page, move, context=context, course=owner.course_id).status_code == 422
    assert "now opens Made earlier" in words(browser.post(page, move, context=context, proof=proof))
    assert school.course_id() == owner.course_id
    assert school.launch("1")[1].request.path == f"/teach/{owner.course_id}"

    assert overseeing.is_unused(school.database, owner.course_id)
    school.launch("5")
    school.sit(school.set("homework"), "5")
    page = browser.get(f"/teach/{owner.course_id}/lms")
    form = {"context": field(page, "context"), "proof": staff.operator_link(school.database, "B")}
    assert "stays with this one" in words(browser.post(page, f"{page.request.path}/move", **form))


def test_a_purge_takes_the_links_and_the_waiting_marks_with_it(school):
    school.launch("5", link := school.choose("template:cnn.conv-layer"))
    school.practise("5", "cnn.conv-layer", True, True)
    old = school.course_id()
    state, claims = school.begin(User(school.app), "5", link, "2")
    handshake.receive(school.site, state, school.lms.sign(claims))
    school.launch("1", "choose")
    purging.purge(school.site, school.instructor(), "CMPUT 262")
    assert school.database.read("SELECT kind FROM lti_tickets") == []
    school.deliver()
    assert school.lms.scores == []
    assert "So far you have 0%" in words(school.launch("5", link)[1])
    assert school.course_id() != old


def test_copying_an_exam_unpublishes_the_practice_that_would_give_it_away(school):
    own = '[[pool]]\n[[pool.question]]\ntext = "What is the sixth prime?"\nanswer = 13\n'
    bank_editing.create(school.site, school.instructor(), own, "final")
    exam = school.set("exam", bank="final")
    setting.release(school.database, school.instructor(), exam, is_out=True)
    publishing.publish(school.site, school.instructor(), "bank", "final", despite_exams=True)
    for choice in ("bank:final", f"assessment:{exam.id}"):
        school.choose(choice)
    offered = []
    for link in copied(school):
        browser, page = school.launch("1", link)
        browser.post(page, **NEXT_YEAR)
        offered.append("final" in school.site.syllabi.of_course(school.course_id("3")).banks)
    assert offered == [True, False]
