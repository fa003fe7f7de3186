"""The staff's pages for homework and exams."""

import re
from html import unescape

import pytest

from api.teach import attendees, plan_form
from quizgen.catalog import built_in_files
from quizgen.course.assessing import marks, sitting
from quizgen.store import announcements, assessments, candidates, learners, publications, sittings

FORM = {
    "kind": "exam",
    "title": "Final <b>exam</b>",
    "opens": "2027-12-17T09:00",
    "closes": "2027-12-18T09:00",
    "timezone": "america/denver",
    "minutes": "120",
}
OWN_BANK = '[[pool]]\ntemplates = ["own.mine"]'


@pytest.fixture
def teacher(classroom):
    return classroom.staff_browser()


@pytest.fixture
def assistant(classroom):
    return classroom.staff_browser(classroom.assistant)


def words(response, status=200):
    assert response.status_code == status, response.text
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())


def place(classroom, assessment):
    return f"{classroom.root}/assessments/{assessment.id}"


def stored(classroom):
    (assessment,) = assessments.of_course(classroom.database, classroom.id)
    return assessment


def test_an_exam_is_set_with_a_warning_before_and_after(classroom, teacher):
    assert "Get your course ready" in words(teacher.get(classroom.root))
    new = f"{classroom.root}/assessments/new?kind=exam&bank=quiz"
    assert "compute its keys" in words(teacher.get(new))
    left_over = {"until1": "2027-12-19T09:00", "attempts": "many"}
    page = words(teacher.post(new, {**FORM, **left_over}, follow_redirects=True))
    assert "compute its keys" in page
    assert "Final <b>exam</b>" in page
    exam = stored(classroom)
    assert (exam.opens_at, exam.minutes, exam.late) == ("2027-12-17T16:00:00.000Z", 120, ())
    assert 'value="America/Denver" required' in teacher.get(new).text


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(classroom, teacher):
    for changes, cause in (
        ({"opens": "2027-03-14T02:30"}, "is skipped"),
        ({"opens": "2027-11-07T01:30"}, "happens twice"),
        ({"opens": "0001-01-01T00:00"}, "not a date"),
        ({"closes": ""}, "Say when it closes"),
        ({"timezone": "Edmonton"}, "Did you mean America/Edmonton"),
        ({"minutes": "1.5"}, "not a whole number"),
        ({"minutes": "0"}, "from 1 to"),
        ({"kind": "homework", "percent3": "50"}, "both a time and a percentage"),
        ({"extra_credit": ["1", "2"]}, "At least one pool"),
    ):
        refused = teacher.post(f"{classroom.root}/assessments/new?bank=quiz", {**FORM, **changes})
        assert cause in words(refused, 422)
        assert 'value="Final &lt;b&gt;exam&lt;/b&gt;"' in refused.text
    assert assessments.of_course(classroom.database, classroom.id) == []


def test_saving_an_untouched_form_changes_nothing_and_keeps_the_old_bank(classroom, teacher):
    work = classroom.set(
        "homework",
        instructions="One\n\nTwo",
        opens="2027-11-07T01:30-07:00",
        closes="2027-12-18T23:59:59",
        late=[{"until": "2028-11-05T01:00-06:00", "percent": 80}],
        extra_credit=[2],
        attempts=None,
        hints=False,
        release="manual",
    )
    (classroom.content / "banks" / "quiz.toml").write_text(
        '[[pool]]\ntemplates = ["cnn.conv-layer"]\npoints = 7'
    )
    edit, form = f"{place(classroom, work)}/edit", plan_form.of(work).to_dict(flat=False)
    assert teacher.post(edit, form).status_code == 303
    assert stored(classroom) == work
    teacher.post(f"{edit}?bank=quiz", form | {"opens": "2027-11-08T01:30"})
    assert (stored(classroom).out_of, stored(classroom).opens_at[11:16]) == (7, "08:30")
    classroom.start(stored(classroom), classroom.enrol("ada"))
    assert "has started" in words(teacher.post(edit, form | {"kind": "exam"}), 422)
    assert "has started" in words(teacher.post(f"{place(classroom, work)}/delete"), 422)


def test_an_early_release_must_be_confirmed_and_a_late_one_is_asked_for(classroom, teacher):
    classroom.enrol("ada")
    here = place(classroom, classroom.set(release="manual"))
    assert "1 student may still work" in words(teacher.post(f"{here}/release"), 422)
    assert not stored(classroom).released_at
    teacher.post(f"{here}/release", {"early": "1"})
    assert stored(classroom).released_at
    teacher.post(f"{here}/withhold")
    classroom.clock.advance(days=1)
    assert "waiting for you to release" in words(teacher.get(classroom.root))
    teacher.post(f"{here}/release")
    assert "Needs attention" not in words(teacher.get(classroom.root))


def test_an_assistant_watches_and_gives_time_but_sees_no_points(classroom, teacher, assistant):
    ada, exam = classroom.enrol("ada"), classroom.set()
    sat, here = classroom.start(exam, ada), place(classroom, exam)
    classroom.answer(exam, sat, classroom.paper(sat)[0])
    classroom.clock.advance(minutes=50)
    shown = words(teacher.get(f"{here}/students"))
    assert "In progress 1 of 2 50 min ago 1 h 10 min 4 Paper" in shown
    assert "1 h 10 min Paper" in words(assistant.get(f"{here}/students"))
    own = f"{here}/students/{ada}"
    assert "Points 4 of 10" in words(teacher.get(own))
    assert "Points" not in words(assistant.get(own))

    def give(form):
        return words(assistant.post(own, form, follow_redirects=True))

    classroom.clock.advance(minutes=90)
    assert "They cannot go on" in give({"extra_minutes": "10", "excused": "1"})
    assert "work until Fri 17 Dec 2027, 12:30 MST" in give({"extra_minutes": "30"})
    sitting.finish(classroom.database, sat)
    assert "They can work" in words(assistant.post(f"{own}/reopen", follow_redirects=True))
    for _ in range(2):
        assistant.post(f"{here}/announcements", {"text": "Ten minutes left."})
    assert len(announcements.oldest_first(classroom.database, exam.id)) == 1
    for action in ("release", "withhold", "trial", "delete", "edit", f"students/{ada}/fresh-paper"):
        assert assistant.post(f"{here}/{action}").status_code == 403

    teacher.post(own, {"excused": "1"})
    assert "They are excused" in give({"extra_minutes": "5"})
    teacher.post(f"{own}/fresh-paper", {"sitting": sat.id})
    assert candidates.find(classroom.database, exam, ada).sitting is None
    assert "was set aside" in words(assistant.get(own))


def test_the_live_view_is_filtered_and_paged(classroom, teacher, monkeypatch):
    monkeypatch.setattr(attendees, "PAGE_SIZE", 2)
    names = {"03": "Zoë Abel", "02": "<i>Al</i> Berg", "01": "Cy Cole"}
    ids, exam = [classroom.enrol(*each) for each in names.items()], classroom.set()
    classroom.start(exam, ids[2])

    def listed(query):
        page = teacher.get(f"{place(classroom, exam)}/students?{query}").text
        return [*map(unescape, re.findall("<bdi>([^<]*)</bdi>", page))]

    assert listed("page=x") == ["Zoë Abel", "<i>Al</i> Berg"]
    assert listed("page=99") == listed("status=in-progress") == listed("q=01") == ["Cy Cole"]
    assert listed("q=abel+ZOE") == ["Zoë Abel"]
    assert listed("section=none") == listed("status=none") == []


def test_a_trial_can_be_repeated_at_any_date_and_counts_for_nothing(classroom, teacher):
    dates = {"opens": "2028-01-01T09:00", "closes": "2028-01-02T09:00"}
    exam, work = classroom.set(**dates), classroom.set("homework", **dates)
    database, papers = classroom.database, set()
    for _ in range(2):
        assert teacher.post(f"{place(classroom, exam)}/trial").location == f"/work/{exam.id}"
        tester = learners.find(database, classroom.id, "trial", classroom.instructor.id)
        papers.add(classroom.start(exam, tester).id)
    assert len(papers) == 2
    assert "You are a test student" in words(teacher.get(f"/work/{exam.id}"))
    assert marks.of_class(database, exam) == []
    assert "Test student" not in words(teacher.get(f"{place(classroom, exam)}/students"))
    assert "started" not in words(teacher.get(classroom.root))
    teacher.post(f"{place(classroom, work)}/trial")
    assert sittings.exam_in_progress(database, tester) is None
    classroom.start(work, tester)
    teacher.post(f"{place(classroom, work)}/delete")
    assert stored(classroom).id == exam.id


def test_own_templates_get_a_warning_only_if_published_or_broken(classroom, teacher):
    source = built_in_files()["cnn.conv-layer"].read_text(encoding="utf-8")
    template = classroom.content / "templates" / "own" / "mine.py"
    template.parent.mkdir(parents=True)
    template.write_text(source.replace("cnn.conv-layer", "own.mine"), encoding="utf-8")
    (classroom.content / "banks" / "own.toml").write_text(OWN_BANK)
    classroom.site.catalog.refresh()
    here = place(classroom, classroom.set(bank="own"))
    assert "note warning" not in teacher.get(here).text.partition("Release them early")[0]
    publications.add(classroom.database, classroom.id, "bank", "own")
    assert "published for practice" in words(teacher.get(here))
    template.unlink()
    classroom.site.catalog.refresh()
    assert "has a fault" in words(teacher.get(classroom.root))
    assert "No more papers can be drawn" in words(teacher.get(here))
    assert "1 question from a copy" in words(teacher.get(f"{here}/edit"))
    teacher.post(f"{here}/edit", {**FORM, "minutes": "150"})
    assert (stored(classroom).minutes, stored(classroom).out_of) == (150, 1)


def test_a_students_page_lists_their_work_but_no_unreleased_mark_to_an_assistant(
    classroom, teacher
):
    exam, ada = classroom.set(), classroom.enrol("ada")
    sat = classroom.start(exam, ada)
    classroom.answer(exam, sat, classroom.paper(sat)[0])
    path, assistant = f"{classroom.root}/roster/{ada}", classroom.staff_browser(classroom.assistant)
    assert "Quiz 4 of 10 In progress Paper" in words(teacher.get(path))
    assert "Quiz In progress Paper" in words(assistant.get(path))


def test_a_missing_page_leads_staff_back_to_their_course(classroom, teacher):
    assert "Back to your course" in teacher.get(f"{classroom.root}/assessments/none").text
