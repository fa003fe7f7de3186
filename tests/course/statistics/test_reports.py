"""Classes that really sit an assessment, seen over REST and in the pages."""

import html
import re
from urllib.parse import parse_qsl

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from scipy import stats

from quizgen.course.assessing import allowing, homework
from quizgen.course.people import students
from quizgen.course.practising import practice
from quizgen.course.review import regrading
from quizgen.course.review.remedies import Remedy
from quizgen.course.statistics import reporting
from quizgen.store import assessments, sittings
from tests.classroom import right_answers
from tests.serving import serving

CONV, CAPITAL = "cnn.conv-layer", "own.pool-2-question-1"
EASY, HARD = "own.pool-3-question-1", "own.pool-3-question-2"
BANK = """title = "Midterm"
[[pool]]
templates = ["cnn.conv-layer"]
pins = { padding = 1 }
points = 4
[[pool]]
points = 2
[[pool.question]]
title = "<b>Capital</b>"
text = "Of Alberta?"
options = ["Edmonton", "Calgary", "Banff"]
answer = "Calgary"
[[pool]]
points = 3
[[pool.question]]
title = "Easy"
text = "A quarter?"
answer = 0.25
[[pool.question]]
title = "Hard"
text = "An eighth?"
answer = 0.125
"""


def set_bank(classroom, kind="exam", **asked):
    (classroom.content / "banks" / "midterm.toml").write_text(BANK)
    return classroom.set(kind, bank="midterm", **asked)


def answers_of(n, variant):
    """Student `n` makes the slips that the tests then count."""
    answers = right_answers(variant)
    if variant.template == CONV:
        size, parameters = variant.parts
        if n % 4 == 0:
            answers["parameters"] = next(m.answer for m in parameters.mistakes if "bias" in m.name)
        if n % 5 == 0:
            answers["output_size"] = f"-{size.answer}"
        return {1: {}, 2: answers | {"parameters": "lots"}, 3: {"output_size": "0"}}.get(n, answers)
    if variant.template == CAPITAL and n > 1:
        return {"answer": next(o.label for o in variant.parts[0].options if o.text == "Edmonton")}
    if variant.template == HARD and n % 3:
        return {"answer": ["1/2", "0,5", f"{n}", f"{n}.5"][n % 4]}
    return answers


def sit(classroom, exam, count):
    """Gives each student's points for each question."""
    papers = []
    with classroom.database.transaction():
        for n in range(count):
            sat = classroom.start(exam, classroom.enrol(f"s{n}"))
            for issued in classroom.paper(sat):
                if answers := answers_of(n, issued.variant):
                    classroom.answer(exam, sat, issued, answers)
            sittings.finish(classroom.database, sat.id)
            papers.append(sat)
    return papers


def report(classroom, exam, path="", role="instructor"):
    reply = classroom.rest(role).get(f"/api/v1/assessments/{exam.id}/statistics{path}")
    assert reply.status_code == 200, reply.json
    return reply.json


def by_template(found):
    return {each["template"]: each for each in found["templates"]}


def regrade(classroom, exam, **remedy):
    exam = assessments.get(classroom.database, exam.id)
    asked = classroom.site, classroom.instructor, exam, Remedy(**remedy)
    regrading.apply(*asked, regrading.Decision("Checked.", regrading.preview(*asked).fingerprint))


def test_an_exam_with_a_wrong_key_and_an_unfair_template(classroom, monkeypatch):
    exam = set_bank(classroom)
    papers = sit(classroom, exam, 60)
    found = report(classroom, exam)
    templates = by_template(found)
    conv, capital, hard = templates[CONV], templates[CAPITAL], templates[HARD]

    totals = np.array([sittings.get(classroom.database, sat.id).points for sat in papers])
    described, marks = stats.describe(totals), found["marks"]
    assert [marks[n] for n in ("mean", "deviation", "lowest", "highest")] == pytest.approx(
        [described.mean, described.variance**0.5, *described.minmax]
    )
    assert marks["upper_quartile"] - marks["lower_quartile"] == pytest.approx(stats.iqr(totals))
    assert sum(band["count"] for band in marks["bands"]) == found["students"] == 60
    own = np.array(
        [{1: 0, 2: 2, 3: 0}.get(n, 2 * bool(n % 4) + 2 * bool(n % 5)) for n in range(60)]
    )
    assert (conv["difficulty"], conv["discrimination"]) == pytest.approx(
        (own.mean() / 4, stats.pearsonr(own, totals - own).statistic)
    )

    size, parameters = conv["parts"]
    counts = [parameters[n] for n in ("count", "right", "incorrect", "blank", "unreadable")]
    assert (conv["skipped"], counts) == (1, [59, 42, 15, 1, 1])
    (no_bias,) = parameters["mistakes"]
    assert (no_bias["count"], no_bias["could"], "bias" in no_bias["feedback"]) == (15, 57, True)
    negated = size["wrong_answers"][0]
    assert (negated["description"], negated["count"]) == ("The key with its sign changed", 12)
    assert (negated["answer"], negated["example"]["answer"][1:]) == (
        None,
        negated["example"]["key"],
    )
    assert negated["example"]["sitting"] in [sat.id for sat in papers[::5]]

    (wrong_key,) = (each for each in capital["flags"] if each["kind"] == "same-wrong-answer")
    assert re.match("58 of 60 .* chose “Edmonton”", wrong_key["message"])
    assert ([f["kind"] for f in hard["flags"]], templates[EASY]["flags"]) == (["harder"], [])
    half = hard["parts"][0]["wrong_answers"][0]
    assert half["answer"] in ("1/2", "0,5")
    assert half["count"] == sum(
        n % 3 > 0 and n % 4 < 2 and classroom.paper(sat)[2].variant.template == HARD
        for n, sat in enumerate(papers)
    )
    _, reteach, check = found["summary"]
    assert ("“Hard”" in reteach, "Capital" in reteach) == (True, False)
    assert re.match("Check “<b>Capital</b>”, where nearly .* “Hard”, which was markedly", check)
    assert report(classroom, exam, f"/1/{CONV}") == conv

    browser = classroom.staff_browser()
    page = browser.get(f"{classroom.root}/assessments/{exam.id}/statistics").text
    assert "<b>Capital" not in page
    links = [dict(parse_qsl(html.unescape(q))) for q in re.findall(r'regrades\?(.*?)"', page)]
    assert {"template": CAPITAL, "part": "answer", "answer": wrong_key["answer"]} in links
    assert {"template": CONV, "part": "parameters", "mistake": no_bias["name"]} in links

    with monkeypatch.context() as patch:
        patch.setattr(reporting, "PAPERS_OPENED", 30)
        patch.setattr(reporting, "SAMPLE", 30)
        sampled = report(classroom, exam)
        assert "of 30" in by_template(sampled)[CAPITAL]["flags"][-1]["message"]
        assert "sample" in sampled["cautions"][-1]
        assert report(classroom, exam, f"/1/{CONV}") == conv

    regrade(
        classroom, exam, kind="accept", template=CAPITAL, part="answer", answer=wrong_key["answer"]
    )
    regrade(classroom, exam, kind="void", template=HARD)
    regrade(classroom, exam, kind="void", template=CONV, part="output_size")
    found = report(classroom, exam)
    templates = by_template(found)
    assert found["summary"][2] == "Nothing points to a wrong key or an unfair question."
    assert [templates[HARD][n] for n in ("void", "difficulty", "parts")] == [True, None, []]
    assert (templates[EASY]["gap"], templates[CAPITAL]["difficulty"]) == (None, 1)
    assert [part["name"] for part in templates[CONV]["parts"]] == ["parameters"]
    for path in ("", f"/3/{HARD}", f"/1/{CONV}"):
        page = browser.get(f"{classroom.root}/assessments/{exam.id}/statistics{path}")
        assert (page.status_code, "void" in page.text.lower()) == (200, True)


def test_who_is_left_out(classroom):
    database, exam = classroom.database, set_bank(classroom)
    assert report(classroom, exam)["summary"] == ["Nobody has finished this exam yet."]
    kept, tester, excused, replaced = sit(classroom, exam, 4)
    classroom.start(exam, classroom.enrol("still working"))
    database.write("UPDATE learners SET standing = 'test' WHERE id = :id", id=tester.learner_id)
    allowing.allow(database, classroom.instructor, exam, excused.learner_id, excused=True)
    allowing.fresh_paper(database, classroom.instructor, exam, replaced.learner_id, replaced.id)
    found = report(classroom, exam)
    assert (found["students"], found["unfinished"]) == (1, 1)
    assert found["marks"]["mean"] == sittings.get(database, kept.id).points
    assert {(t["count"], t["discrimination"], t["gap"]) for t in found["templates"]} == {
        (1, None, None)
    }
    assert "too few" in found["summary"][1]


def test_homework_counts_first_attempts(classroom):
    work = set_bank(classroom, "homework", variants=2)
    for n in range(3):
        sat = classroom.start(work, classroom.enrol(f"s{n}"))
        issued = classroom.paper(sat)[0]
        if n == 2:  # passes over the first variant
            homework.fresh_variant(classroom.site, sat, issued.id)
            issued = classroom.paper(sat)[1]
        classroom.answer(work, sat, issued, answers_of(4, issued.variant))
        classroom.answer(work, sat, issued)
        if n == 1:
            homework.fresh_variant(classroom.site, sat, issued.id)
            classroom.answer(work, sat, classroom.paper(sat)[1])
    classroom.clock.advance(days=2)
    found = report(classroom, work)
    conv = by_template(found)[CONV]
    assert (found["marks"]["mean"], conv["count"], conv["difficulty"]) == (4, 3, 0.5)
    assert conv["parts"][1]["mistakes"][0]["count"] == by_template(found)[CAPITAL]["skipped"] == 3
    assert "first attempt" in found["cautions"][0]


@pytest.mark.parametrize("kind", ["exam", "homework"])
def test_until_release_they_are_for_instructors_alone(classroom, kind):
    exam = set_bank(classroom, kind)
    (sat,) = sit(classroom, exam, 1)
    lms, assistant = classroom.rest("lms"), classroom.staff_browser(classroom.assistant)
    paths = [f"/assessments/{exam.id}/statistics{one}" for one in ("", f"/1/{CONV}")]

    def statuses(rest, browser):
        replies = [*(rest.get(f"/api/v1{p}") for p in paths)]
        return {r.status_code for r in replies + [browser.get(classroom.root + p) for p in paths]}

    assert statuses(lms, assistant) == {403}
    course = lms.get("/api/v1/statistics").json
    assert (course["withheld"], course["outcomes"]) == (1, [])
    classroom.clock.advance(days=2)
    assistant = classroom.staff_browser(classroom.assistant)
    assert statuses(lms, assistant) == {200}
    assert lms.get("/api/v1/statistics").json["assessments"] == [exam.id]
    assert "/regrades" not in assistant.get(classroom.root + paths[1]).text
    other = classroom.another_course()
    assert statuses(other.rest(), other.staff_browser()) == {404}
    assert (
        classroom.student_browser(sat.learner_id).get(classroom.root + paths[0]).status_code == 401
    )
    for odd in (f"/2/{CONV}", f"/²/{CONV}", "/1/%00"):
        assert lms.get(f"/api/v1{paths[0]}{odd}").status_code == 404


def test_one_statement_with_a_wrong_key_is_found_among_other_slips(classroom):
    bank = """[[pool]]\n[[pool.question]]\ntext = "Primes?"
    options = ["two", "three", "four", "nine"]\nanswer = ["two", "nine"]"""
    (classroom.content / "banks" / "primes.toml").write_text(bank)
    exam = classroom.set(bank="primes")
    for n in range(12):
        sat = classroom.start(exam, classroom.enrol(f"s{n}"))
        (issued,) = classroom.paper(sat)
        labels = {text: label for label, text in issued.variant.parts[0].options}
        ticked = [["two"], ["two", "three"], ["two", "four"]][n % 3]
        classroom.answer(exam, sat, issued, {"answer": ", ".join(map(labels.get, ticked))})
    classroom.clock.advance(days=2)
    (template,) = report(classroom, exam)["templates"]
    (part,), (flag,) = template["parts"], template["flags"]
    misjudged = {option["text"]: option["misjudged"] for option in part["options"]}
    assert misjudged == {"nine": 12, "three": 4, "four": 4, "two": 0}
    assert flag["option"] == labels["nine"]
    groups = {each["description"]: each["count"] for each in part["wrong_answers"]}
    assert groups["Ticked “three”; left out “nine”"] == 4
    path = f"{classroom.root}/assessments/{exam.id}/statistics/1/{template['template']}"
    assert "12 of 12 who were offered it" in classroom.staff_browser().get(path).text


def practise(classroom, label, slips):
    site = classroom.site
    passes = students.sign_in(site, (), classroom.id, classroom.enrol(label))
    student, _ = students.admit(site, passes)
    for n in slips:
        drill = practice.deal(site, student, CONV)
        practice.answer(site, student, drill, answers_of(n, drill.issued.variant))
        practice.give_up(site, student, drill)


def test_the_course_by_outcome(classroom):
    sit(classroom, set_bank(classroom), 10)
    for label, slips in {"p1": [7, 7], "p2": [4, 4], "p3": [4, 7]}.items():
        practise(classroom, label, slips)
    found = classroom.rest().get("/api/v1/statistics").json
    outcomes = classroom.site.catalog.get(CONV).outcomes
    assert {each["outcome"] for each in found["outcomes"]} == set(outcomes)
    row = found["outcomes"][0]
    assert (row["students"], row["mastered"], row["mean"]) == (10, 3, pytest.approx(0.5))
    assert (row["practice_started"], row["practice_mastered"]) == (3, 1)
    made = {(m["assessment_title"], m["count"], m["out_of"]) for m in found["misunderstandings"]}
    assert made == {("Midterm", 3, 7), (None, 2, 3)}
    assert found["summary"][0].startswith("Teach again")


def test_the_pages_pass_axe_and_fit_a_phone(classroom, browser):
    exam = set_bank(classroom)
    sit(classroom, exam, 20)
    with (
        serving(classroom.app) as address,
        browser.new_context(viewport={"width": 375, "height": 700}) as context,
    ):
        cookie = classroom.staff_browser().cookie
        context.add_cookies([{"name": "quizgen", "value": cookie, "url": address}])
        page, path = context.new_page(), f"/assessments/{exam.id}/statistics"
        for each, scheme in (
            (path, "light"),
            (f"{path}/1/{CONV}", "dark"),
            ("/statistics", "light"),
        ):
            page.emulate_media(color_scheme=scheme)
            assert page.goto(address + classroom.root + each).ok
            results = Axe().run(page, options={"resultTypes": ["violations"]})
            assert results.violations_count == 0, results.generate_report()
            assert page.evaluate("document.documentElement.scrollWidth") <= 375
