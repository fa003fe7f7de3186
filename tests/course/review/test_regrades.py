import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from quizgen.course.archiving import purging
from quizgen.course.assessing import homework, judging, papers, setting, settling
from quizgen.course.errors import Forbidden, Invalid
from quizgen.course.review import regrading
from quizgen.course.review.regrading import Stale
from quizgen.course.review.remedies import Remedy
from quizgen.store import assessments, marks, questions, submissions
from tests.course.review.cases import AREA, BANK, CAPITAL, PRIMES, RIGHT_KEY, TEMPLATE, Case, label
from tests.databases import everything


@pytest.fixture
def exam(classroom):
    """Ada is truly right, Bo matches the wrong key, Cy makes the named mistake, Di says nothing."""
    case = Case(classroom)
    case.area("ada", 3)
    case.area("bo", 6)
    case.area("cy", 1, 6)
    case.paper("di")
    assert case.points() == {"ada": 0, "bo": 2, "cy": 0, "di": 0}
    return case


def test_voiding_gives_full_marks_now_and_later_until_it_is_withdrawn(exam):
    exam.answer("cy", 0, {"twice": "1 +"})
    papers.restock(exam.site, exam.assessment)
    regrade = exam.apply("void", AREA)
    assert (regrade.gained, regrade.lost, regrade.actor_name) == (4, 0, "Instructor")
    exam.paper("drawn ahead")
    papers.discard(exam.database, exam.assessment)
    exam.paper("drawn late")
    exam.area("ada", 99)
    assert set(exam.points().values()) == {4}

    withdrawn = {"correction": regrade.remedy["correction"]}
    assert exam.apply("withdraw", **withdrawn).spared == 6
    assert (set(exam.points().values()), exam.assessment.corrections) == ({4}, ())
    assert exam.apply("withdraw", **withdrawn) is None
    assert exam.apply("withdraw", lower=True, **withdrawn).lost == 6
    assert {name: points for name, points in exam.points().items() if points} == {"bo": 2}


def test_a_tolerance_only_ever_widens(exam):
    exam.area("ada", 6, 0.4)
    exam.area("cy", 6, 0.6)
    exam.apply("tolerance", AREA, part="area", abs="0.5")
    assert exam.points() == {"ada": 2, "bo": 2, "cy": 0, "di": 0}
    assert exam.apply("tolerance", AREA, part="area", abs="0.3", lower=True) is None
    exam.apply("tolerance", AREA, part="area", rel="2%")
    assert exam.points()["cy"] == 2
    area, twice = judging.corrected(exam.assessment, exam.paper("di")[0].variant).parts
    assert (area.key.tolerance.to_dict(), twice.key.tolerance.to_dict()) == (
        {"abs": "0.5", "rel": "0.02"},
        {"abs": "0.1"},
    )


def test_a_mistake_is_accepted_for_a_share_whatever_the_numbers(exam):
    exam.apply("accept", AREA, part="area", mistake="added", percent=50)
    exam.area("di", 1, 6)
    assert exam.points() == {"ada": 0, "bo": 2, "cy": 1, "di": 1}
    verdict = questions.get(exam.database, exam.paper("cy")[0].id).verdicts["area"]
    assert (verdict["status"], verdict["mistake"]) == ("partial", "added")


def test_an_answer_is_accepted_for_one_set_of_numbers_or_for_all(exam):
    for name in exam.sittings:
        exam.answer(name, 0, {"area": "7/2"})
    exam.apply("accept", part="area", answer="3.5", variant=exam.paper("ada")[0].id)
    numbers = {name: exam.paper(name)[0].variant.parameters for name in exam.sittings}
    assert exam.points() == {name: 2 * (own == numbers["ada"]) for name, own in numbers.items()}
    exam.apply("accept", AREA, part="area", answer="3.5")
    assert set(exam.points().values()) == {2}


def test_options_are_accepted(classroom):
    case = Case(classroom)
    for name, city, primes in [
        ("a", "Canberra", "123"),
        ("b", "Sydney", "23"),
        ("c", "Perth", "14"),
    ]:
        case.choose(name, 1, city)
        case.choose(name, 2, *primes)
    _, capital, primes = case.paper("a")
    regrade = case.apply("accept", CAPITAL, part="answer", answer=label(capital, "Canberra"))
    assert "“Canberra” is accepted" in regrade.summary
    assert case.points() == {"a": 2.5, "b": 3, "c": 0}
    case.apply("accept", PRIMES, part="answer", option=label(primes, "1"))
    assert case.points() == {"a": 3, "b": 3, "c": 0}
    case.choose("d", 2, *"12")  # wrong about both of the unclear ones
    case.apply("accept", PRIMES, part="answer", option=label(primes, "3"))
    assert case.points() == {"a": 3, "b": 3, "c": 0, "d": 1}


def test_recomputing_replaces_keys_and_lowers_nothing_unless_told(exam):
    papers.restock(exam.site, exam.assessment)
    shown = exam.paper("ada")[0].variant
    exam.write_template(TEMPLATE.replace("KEY", RIGHT_KEY).replace("A triangle has", "Take"))
    before = everything(exam.database)
    seen = exam.preview("recompute", AREA)
    assert everything(exam.database) == before
    assert [(each.before, each.earned) for each in seen.changes] == [(2, 0), (0, 2)]
    assert (seen.unchanged, "wording has changed" in seen.warnings[0]) == (2, True)

    regrade = exam.apply("recompute", AREA, seen=seen)
    assert exam.points() == {"ada": 2, "bo": 2, "cy": 0, "di": 0}
    assert (regrade.gained, regrade.lost, regrade.spared) == (1, 0, 1)
    now, area = exam.paper("ada")[0].variant, str(3 * shown.parameters["base"])
    assert (now.student_view(), now.parts[0].answer) == (shown.student_view(), area)
    assert area in now.solution
    ((kept,),) = exam.database.read(
        "SELECT content FROM replaced_variants WHERE variant_id = :id", id=exam.paper("ada")[0].id
    )
    assert json.loads(kept) == shown.to_dict()

    exam.area("drawn ahead", 3)
    exam.apply("recompute", AREA, lower=True)
    assert exam.points() == {"ada": 2, "bo": 0, "cy": 0, "di": 0, "drawn ahead": 2}


def test_recomputing_refuses_a_template_that_no_longer_fits(exam):
    for old, new, why in [
        ('"twice"', '"double"', "other parts"),
        ("900)", "900), extra: int = qg.between(1, 9)", "other parameters"),
        ("    slip =", "    qg.require(base < 0, 'it is')\n    slip =", "cannot be recomputed"),
        ("return", "retur", "line 7"),
    ]:
        exam.write_template(TEMPLATE.replace("KEY", RIGHT_KEY).replace(old, new))
        with pytest.raises(Invalid, match=why):
            exam.preview("recompute", AREA)
    assert exam.apply("void", AREA).gained == 4


def test_a_fixed_question_takes_its_answer_from_the_bank_wherever_it_has_moved(classroom):
    case = Case(classroom)
    case.choose("ada", 1, "Canberra")
    order = case.paper("ada")[1].variant.parts[0].options
    newcomer = '[[pool.question]]\ntext = "One and one?"\nanswer = 2\n[[pool.question]]'
    edited = BANK.replace('answer = "Sydney"', 'answer = "Canberra"').replace("= 4", "= 9")
    case.write_bank(edited.replace("[[pool.question]]", newcomer, 1))
    case.apply("recompute", CAPITAL)
    case.choose("later", 1, "Canberra")
    assert case.points() == {"ada": 2, "later": 2}
    assert case.paper("ada")[1].variant.parts[0].options == order
    copy = assessments.bank_toml(case.database, case.id)
    assert ("One and one" in copy, "points = 4" in copy) == (False, True)
    assert case.apply("recompute", CAPITAL) is None

    case.write_bank(BANK.replace('"Perth"', '"Darwin"'))
    with pytest.raises(Invalid, match="other parts or options"):
        case.preview("recompute", CAPITAL)


def test_an_override_is_lowered_or_lifted_only_when_that_is_meant(exam):
    bo = exam.paper("bo")[0].id
    with pytest.raises(Invalid, match="would lower"):
        exam.apply("override", variant=bo, points=1)
    exam.apply("override", variant=bo, points=3)
    assert exam.apply("override", variant=bo, points=3) is None
    assert exam.points() == {"ada": 0, "bo": 3, "cy": 0, "di": 0}
    with pytest.raises(Invalid, match="would lower"):
        exam.apply("override", variant=bo)
    exam.apply("override", variant=bo, lower=True)
    assert exam.points()["bo"] == 2


def test_a_regrade_overtakes_an_override_that_raised_a_mark_but_not_a_penalty(exam):
    exam.apply("override", variant=exam.paper("ada")[0].id, points=1)
    exam.apply("override", variant=exam.paper("bo")[0].id, points=0, lower=True)
    exam.apply("override", variant=exam.paper("cy")[0].id, points=0)
    assert exam.preview("void", AREA).warnings[0].endswith("those of Bo and Cy.")
    exam.apply("void", AREA)
    assert exam.points() == {"ada": 4, "bo": 0, "cy": 0, "di": 4}


def test_a_correction_can_be_withdrawn_after_its_log_went_with_the_students(exam):
    correction = exam.apply("void", AREA).remedy["correction"]
    purging.purge(exam.site, exam.room.instructor, exam.room.name, only_students=True)
    exam.apply("withdraw", correction=correction)
    assert exam.assessment.corrections == ()


def test_homework_is_judged_again_attempt_by_attempt_with_its_late_credit(classroom):
    late = [{"until": "2027-12-20T09:00", "percent": 50}]
    case = Case(classroom, "homework", late=late, variants=2)
    case.area("ada", 3)
    case.area("ada", 6)
    case.area("bo", 5)
    classroom.clock.advance(days=1)
    case.area("bo", 3)
    case.area("cy", 6)
    first = case.paper("cy")[0]
    homework.fresh_variant(case.site, case.sittings["cy"], first.id)
    case.mend_template()
    case.apply("recompute", AREA, lower=True)
    assert case.points() == {"ada": 2, "bo": 1, "cy": 0}
    history = submissions.oldest_first(case.database, case.paper("ada")[0].id, 0, 9)
    assert [each.score for each in history] == [0.5, 0]
    given = marks.given(case.database, case.id, None)
    assert {n: given[sat.learner_id].points for n, sat in case.sittings.items()} == case.points()

    case.apply("void", AREA, part="twice")
    case.area("di", 3)
    assert case.points() == {"ada": 4, "bo": 3, "cy": 2, "di": 3}
    staff = classroom.staff_browser()
    late, fresh = (
        staff.get(f"{classroom.root}/sittings/{case.sittings[n].id}") for n in ("bo", "cy")
    )
    assert ("earn 50% of their points" in late.text, "Version 2" in fresh.text) == (True, True)
    case.apply("void", AREA)
    assert case.area("bo", 7).submission.score == 1
    assert set(case.points().values()) == {4}


def test_a_preview_that_no_longer_holds_applies_nothing(exam):
    exam.mend_template()
    seen = exam.preview("recompute", AREA)
    exam.area("cy", 6)
    before = everything(exam.database)
    with pytest.raises(Stale) as stale:
        exam.apply("recompute", AREA, lower=True, seen=seen)
    assert (stale.value.now.losses, everything(exam.database)) == (2, before)
    # Or nothing could be applied while a class is at work.
    exam.area("di", 3)
    assert exam.apply("recompute", AREA, seen=stale.value.now).gained == 2


def test_voiding_a_part_keeps_a_save_made_between_the_slow_pass_and_the_lock(exam, monkeypatch):
    changing = settling.changing

    def after_a_save(*arguments):
        exam.area("di", 6)
        return changing(*arguments)

    monkeypatch.setattr(settling, "changing", after_a_save)
    exam.apply("void", AREA, part="twice")
    assert exam.points() == {"ada": 2, "bo": 4, "cy": 2, "di": 4}


def test_a_regrade_killed_before_any_of_its_writes_leaves_nothing_and_twice_is_once(exam):
    exam.end()
    settling.catch_up(exam.database)
    exam.mend_template()
    room, seen = exam.room, exam.preview("recompute", AREA)
    before, staff = everything(exam.database), json.dumps(room.instructor)
    given = [room.content, room.clock().isoformat(), exam.id, seen.fingerprint, staff]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("dying.py"), *given], **pipes
    ) as runs:
        kills = 0
        while (code := int(runs.stdout.readline())) == -signal.SIGKILL:
            kills += 1
            assert everything(exam.database) == before
            print(file=runs.stdin, flush=True)
    assert (code, kills > 15) == (0, True)
    assert exam.points() == {"ada": 2, "bo": 0, "cy": 0, "di": 0}
    assert marks.given(exam.database, exam.id, None)[exam.sittings["ada"].learner_id].points == 2
    after = everything(exam.database)
    assert exam.apply("recompute", AREA, lower=True, seen=seen) is None
    assert everything(exam.database) == after


@pytest.mark.parametrize("kind", ["exam", "homework"])
def test_applying_any_remedy_twice_changes_nothing_more(classroom, kind):
    case = Case(classroom, kind)
    case.area("ada", 1, 6)
    case.area("bo", 6, 1)
    case.end()
    for remedy in [
        {"kind": "tolerance", "template": AREA, "part": "area", "abs": "1"},
        {"kind": "accept", "template": AREA, "part": "area", "mistake": "added", "percent": 30},
        {"kind": "override", "variant": case.paper("ada")[1].id, "points": 1.5},
        {"kind": "void", "template": PRIMES},
    ]:
        seen = case.preview(**remedy)
        assert case.apply(seen=seen, **remedy).gained
        once = everything(case.database)
        assert (case.apply(seen=seen, **remedy), everything(case.database)) == (None, once)
    assert case.points() == pytest.approx({"ada": 3.1, "bo": 3})


def test_what_makes_no_sense_is_refused_with_its_cause(exam):
    ada, area = exam.paper("ada")[0].id, {"template": AREA, "part": "area"}
    for why, remedy in {
        "no remedy": Remedy("curve", AREA),
        "No paper": Remedy("void", "cnn.conv-layer"),
        "Did you mean area": Remedy("void", AREA, "aera"),
        "Name a part": Remedy("tolerance", AREA, abs="1"),
        "wider": Remedy("tolerance", **area, abs="0.05"),
        "0 to 50%": Remedy("tolerance", **area, rel="2"),
        "short number": Remedy("tolerance", **area, abs="-1"),
        "tolerance cannot be read": Remedy("tolerance", **area, abs="1 +"),
        "no tolerance": Remedy("tolerance", CAPITAL, "answer", abs="1"),
        "one thing": Remedy("accept", **area, mistake="added", answer="3"),
        "no mistake": Remedy("accept", **area, mistake="other"),
        "no option": Remedy("accept", **area, option="x"),
        "answer cannot be read": Remedy("accept", **area, answer="1 +"),
        "1 to 100": Remedy("accept", **area, answer="1", percent=0),
        "0 to 4": Remedy("override", variant=ada, points=float("nan")),
        "no correction": Remedy("withdraw", correction="x"),
    }.items():
        with pytest.raises(Invalid, match=why):
            regrading.preview(exam.site, exam.room.instructor, exam.assessment, remedy)
    for actor in (exam.room.assistant, exam.room.lms):
        with pytest.raises(Forbidden):
            regrading.preview(exam.site, actor, exam.assessment, Remedy("void", AREA))


def test_a_new_bank_leaves_the_old_corrections_behind(classroom):
    case = Case(classroom)
    papers.restock(case.site, case.assessment)
    case.apply("void", CAPITAL)
    setting.change(case.site, classroom.instructor, case.assessment, {"bank": "shapes"})
    assert len(case.assessment.corrections) == 1
    case.write_bank(BANK.replace("Australia", "New South Wales"))
    setting.change(case.site, classroom.instructor, case.assessment, {"bank": "shapes"})
    case.choose("ada", 1, "Perth")
    assert (case.assessment.corrections, case.points()) == ((), {"ada": 0})
