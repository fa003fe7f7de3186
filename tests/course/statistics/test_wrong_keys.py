"""From a hint in the statistics to the remedy."""

import pytest

from quizgen.course.review import queue, regrading
from quizgen.course.review.remedies import Remedy
from quizgen.store import assessments, sittings
from tests.classroom import right_answers
from tests.course.statistics.test_reports import (
    CONV,
    HARD,
    by_template,
    regrade,
    report,
    set_bank,
    sit,
)


def answer_conv(classroom, work, right, out_of):
    """The others are each wrong in their own way, as when a key's formula is wrong."""
    for n in range(out_of):
        sat = classroom.start(work, classroom.enrol(f"s{n}"))
        issued = classroom.paper(sat)[0]
        wrong = {"parameters": str(10**8 + 7919 * n)} if n >= right else {}
        classroom.answer(work, sat, issued, right_answers(issued.variant) | wrong)


def test_a_key_that_hardly_anyone_agrees_with_is_flagged_while_homework_is_open(classroom):
    work = set_bank(classroom, "homework")
    answer_conv(classroom, work, 0, 17)
    found = report(classroom, work)
    (conv,) = found["templates"]  # the others are not yet tried, and so not blank
    assert [(f["kind"], f["part"]) for f in conv["flags"]] == [("few-right", "parameters")]
    assert (found["marks"], conv["count"], conv["difficulty"]) == (None, 17, 0.5)
    assert "hardly anyone" in found["summary"][2]
    path = f"{classroom.root}/assessments/{work.id}/statistics"
    for page in (path, f"{path}/1/{CONV}"):
        assert "0 of the 17 who answered" in classroom.staff_browser().get(page).text
    assert classroom.staff_browser(classroom.assistant).get(path).status_code == 403


@pytest.mark.parametrize(
    ("right", "flags"), [(range(5), []), (range(5, 10), ["same-wrong-answer"])]
)
def test_a_key_is_trusted_if_the_few_who_agree_with_it_are_the_ablest(classroom, right, flags):
    bank = "".join(f'[[pool]]\n[[pool.question]]\ntext = "{t}?"\nanswer = 1\n' for t in "AB")
    (classroom.content / "banks" / "two.toml").write_text(bank)
    exam = classroom.set(bank="two")
    for n in range(24):
        sat = classroom.start(exam, classroom.enrol(f"s{n}"))
        for issued, is_right in zip(classroom.paper(sat), (n in right, n < 5), strict=True):
            classroom.answer(exam, sat, issued, {"answer": "1" if is_right else "0"})
    classroom.clock.advance(days=2)
    assert [each["kind"] for each in report(classroom, exam)["templates"][0]["flags"]] == flags


def test_there_is_no_all_clear_when_most_were_marked_wrong(classroom):
    exam = set_bank(classroom)
    answer_conv(classroom, exam, 4, 12)
    classroom.clock.advance(days=2)
    assert report(classroom, exam)["summary"][2].endswith("parameters: 8 of 12 were marked wrong.")


@pytest.mark.parametrize("kind", ["exam", "homework"])
def test_a_share_of_lost_marks_is_given_back(classroom, kind):
    work = set_bank(classroom, kind)
    answer_conv(classroom, work, 1, 2)
    regrade(classroom, work, kind="compensate", template=CONV, percent=40)
    regrade(classroom, work, kind="compensate", template=CONV, percent=50)  # in its place

    marks = classroom.rest().get(f"/api/v1/assessments/{work.id}/gradebook").json["items"]
    assert {each["learner"]: each["points"] for each in marks} == {"s0": 4, "s1": 3}
    work, later = assessments.get(classroom.database, work.id), classroom.enrol("later")
    sat = classroom.start(work, later)
    classroom.clock.advance(days=2)
    assert sittings.get(classroom.database, sat.id).points == 2
    assert "50% of lost marks" in classroom.student_browser(later).get(f"/results/{sat.id}").text


def test_a_regrade_answers_each_query_whose_part_it_puts_right(classroom):
    exam = set_bank(classroom)
    papers = [classroom.start(exam, classroom.enrol(name)) for name in ("ada", "bo")]
    for sat in papers:
        classroom.answer(
            exam, sat, classroom.paper(sat)[0], {"parameters": "7", "output_size": "0"}
        )
    classroom.clock.advance(days=2)
    for sat in papers:
        for part in ("parameters", "output_size"):
            queue.ask(classroom.site, classroom.lms, sat.id, classroom.paper(sat)[0].id, part, "?")
    regrade(classroom, exam, kind="accept", template=CONV, part="parameters", answer="7")
    staff = classroom.database, classroom.instructor
    assert [each.part for each in queue.waiting(*staff)] == ["output_size"] * 2
    assert [each.reply for each in queue.dealt_with(*staff)] == ["Checked."] * 2


def test_the_suggested_share_evens_out_the_pool(classroom):
    exam = set_bank(classroom)
    sit(classroom, exam, 60)
    page = classroom.staff_browser().get(f"{classroom.root}/assessments/{exam.id}/statistics").text
    percent = int(page.partition(f"template={HARD}&amp;percent=")[2].partition('"')[0])
    regrade(classroom, exam, kind="compensate", template=HARD, percent=percent)
    assert abs(by_template(report(classroom, exam))[HARD]["gap"]) < 0.1


def test_a_preview_counts_no_trial_and_names_an_untitled_question_by_its_words(classroom):
    bank = '[[pool]]\n[[pool.question]]\ntext = "Bits in a *die*?"\nanswer = 3\n'
    (classroom.content / "banks" / "die.toml").write_text(bank)
    exam, tester = classroom.set(bank="die"), classroom.enrol("tester")
    classroom.database.write("UPDATE learners SET standing = 'test' WHERE id = :id", id=tester)
    for learner_id in (tester, classroom.enrol("ada")):
        sittings.finish(classroom.database, classroom.start(exam, learner_id).id)
    void = Remedy("void", "own.pool-1-question-1")
    seen = regrading.preview(classroom.site, classroom.instructor, exam, void)
    assert (len(seen.changes), seen.unchanged) == (1, 0)
    assert seen.summary.startswith("“Bits in a die?”")
    assert report(classroom, exam)["templates"][0]["title"] == "Bits in a die?"
