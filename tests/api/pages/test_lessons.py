"""The rules of a lesson, on the manual's example."""

import json
import re
from contextlib import closing
from dataclasses import replace

import pytest

from quizgen.catalog import Catalog
from quizgen.course.experimenting import laboratory, lesson_exercises
from quizgen.errors import TemplateError
from quizgen.lessons import process
from quizgen.lessons.process import Experimenter
from quizgen.lessons.shelf import Shelf
from quizgen.store import lesson_runs, publications
from tests.api.pages.pupils import EXAMPLE, MANUAL, Pupil, issued, write_content
from tests.classroom import right_answers


@pytest.fixture(autouse=True)
def brief_idling(monkeypatch):
    monkeypatch.setattr(laboratory, "IDLE_SECONDS", 0.5)


@pytest.fixture
def start(start):
    def publishing(content, published=True):
        app = start(content=content)
        site = app.extensions["quizgen"]
        if published:
            publications.add(site.database, site.open_course_id, "lesson", "descent")
        return app

    return publishing


@pytest.fixture
def app(start, tmp_path):
    return start(content=write_content(tmp_path))


@pytest.fixture
def ada(app):
    return Pupil(app)


@pytest.fixture
def edited(start, tmp_path):
    """A function that gives a student who has predicted, in the example with one change."""

    def edited(old, new):
        assert old in EXAMPLE
        pupil = Pupil(start(content=write_content(tmp_path, EXAMPLE.replace(old, new))))
        pupil.do("predict", choice="settles")
        return pupil

    return edited


def test_nothing_is_given_or_stored_before_the_prediction(ada, stored):
    before = stored()
    assert [ada.run(query).status_code for query in ("rate=1.1", "gate-variant=1-1")] == [409] * 2
    for action in ("run?rate=1.1", "hint", "compare", "gate", "takeaway", "questions/1"):
        assert ada.do(action, takeaway="Mine").status_code == 409, action
    assert ada.do("predict", choice="neither").status_code == 422
    for name in ada.site.laboratory.shelf.built_in:
        assert ada.get(f"/lessons/{name}").status_code == 200
    assert ada.get("/lessons/oja/data").text.count("\n") == 101
    assert stored() == before


def test_a_prediction_cannot_be_changed(ada):
    assert [ada.do("predict", choice=c).status_code for c in ("settles", "explodes")] == [200, 409]
    assert ada.record["lessons"][0]["prediction"]["label"] == "settles"


def test_each_stage_waits_for_the_one_before(ada):
    ada.do("predict", choice="settles")
    ada.do("run?rate=0.1")
    assert ada.do("compare").status_code == 409
    ada.do("run?rate=1.1")
    assert ada.do("gate").status_code == 409
    last = ada.run("rate=1.1").json["plots"][0]["marks"][0]["frames"][-1][1]
    assert f"<strong>{last:.0f}</strong>" in ada.do("compare").text
    ada.do("gate")
    ada.call(True)
    assert [ada.do(each, takeaway="Mine").status_code for each in ("gate", "takeaway")] == [409] * 2


def test_a_gates_run_and_key_come_only_after_the_call(app, ada):
    shown = ada.reach_gate().text + json.dumps(ada.record)
    first, second, _ = issued(ada.book)
    assert "Each step multiplies" not in shown
    assert {call["key"] for call in ada.record["lessons"][0]["gate"][0]} == {None}
    assert ada.run("gate-variant=1-1").status_code == 409
    for query in (f"rate={first['settings']['rate']}", "rate=1.1&seed=3", "", "gate-variant=2-1"):
        assert ada.run(query).status_code == 404, query
    assert ada.call(False).text.count("Each step multiplies") == 1
    assert ada.do("gate/1-1", choice=first["key"]).status_code == 409
    assert ada.do("gate/1-2", choice="neither").status_code == 422
    assert [ada.run(f"gate-variant=1-{n}").status_code for n in (1, 2)] == [200, 409]
    assert second["key"] == ("settles" if second["settings"]["rate"] < 1 else "explodes")
    bob = Pupil(app)
    bob.do("predict", choice="settles")
    assert bob.run("gate-variant=1-1").status_code == 404


def test_failing_gives_three_new_variants_and_passing_a_takeaway(ada):
    ada.reach_gate()
    assert "Not yet: 1 of 3" in ada.call(True, False, False).text
    ada.do("gate")
    assert len({call.text for calls in ada.book.rounds for call in calls}) == 6
    assert "Passed" in ada.call(False, True, True).text
    assert {ada.do("takeaway", takeaway=bad).status_code for bad in (" ", "x" * 401)} == {422}
    for line in ("First", "<b>Short</b> steps"):
        ada.do("takeaway", takeaway=line)
    assert "<q>&lt;b&gt;Short&lt;/b&gt; steps</q>" in ada.get("/progress").text


def test_an_issued_key_outlives_an_edit(ada, start, tmp_path):
    ada.reach_gate()
    swapped = EXAMPLE.replace("float(rate) * 2", "float(rate) * 20")
    ada.client.application = start(content=write_content(tmp_path, swapped))
    assert "Passed" in ada.call(True, True).text


def test_a_variation_that_ends_otherwise_is_not_set(edited):
    ada = edited("(0.2, 0.5, 0.9, 1.2, 1.5, 2)", "(0.001, 0.999, 1.001, 0.5, 1.5, 2)")
    ada.reach_gate()
    assert {variant["settings"]["rate"] for variant in issued(ada.book)} == {0.5, 1.5, 2}


def test_hints_open_after_3_5_7_and_9_runs(ada):
    ada.do("predict", choice="settles")
    opened = []
    for count in range(1, 11):
        page = ada.do("run?rate=0.1").text
        assert f"watched {count} run" in page
        assert ("Descent settles" in page) == (count > 9)
        opened += [count] * (ada.do("hint").status_code == 200)
    assert opened == [3, 5, 7, 9]


def test_the_chain_of_five_weights_is_marked_to_within_a_hundredth(app):
    ada = Pupil(app, "activations")
    ada.do("predict", choice="same")
    (worked,) = lesson_exercises.exercises(ada.book).values()
    variant, action = worked.issued.variant, f"questions/{worked.issued.id}"
    weight = float(variant.part("weight").key.value)

    def verdict(text):
        page = ada.do(action, **{"answer.weight": text}).text
        return re.search(r'class="part (\w*)" data-part="weight"', page)[1]

    assert len(variant.parameters["weights"]) == 5
    assert ada.do(action, **{"give-up": ""}).status_code == 409
    typed = ("1+", f"{weight + 0.011:.5f}", f"{weight + 0.009:.5f}")
    assert list(map(verdict, typed)) == ["unreadable", "incorrect", "correct"]
    assert "running products" not in ada.get(ada.path).text
    answers = {f"answer.{name}": text for name, text in right_answers(variant).items()}
    assert "running products" in ada.do(action, **answers).text
    assert len(ada.record["lessons"][0]["questions"][0]["submissions"]) == 3


def test_deleting_progress_deletes_lessons(ada, stored):
    before = stored()
    ada.do("predict", choice="settles")
    (worked,) = lesson_exercises.exercises(ada.book).values()
    answers = {
        f"answer.{name}": text for name, text in right_answers(worked.issued.variant).items()
    }
    assert ada.do(f"questions/{worked.issued.id}", **answers).status_code == 200
    ada.post("/data/delete")
    assert stored() == before


def test_a_run_is_made_once_for_all_who_share_its_seed(edited, start, tmp_path):
    ada = edited("    title=", "    seeds=1,\n    title=")
    assert ada.get(f"{ada.path}/run?rate=0.1").json == {"ahead": 0}
    run = ada.run("rate=0.1").json
    bob = Pupil(start(content=tmp_path))
    bob.do("predict", choice="explodes")
    assert bob.get(f"{bob.path}/run?rate=0.1").json == run
    assert "findings" not in run


def test_the_cache_and_the_queue_are_bounded(site, clock, monkeypatch):
    assert f"{lesson_runs.MOST_BYTES // 10**6} MB" in MANUAL
    monkeypatch.setattr(lesson_runs, "MOST_BYTES", 250)
    monkeypatch.setattr(lesson_runs, "MOST_WAITING", 4)
    places = []
    for minute, id in enumerate("abcdef"):
        clock.now = clock.now.replace(minute=minute)
        places.append(lesson_runs.enqueue(site.database, id, "job"))
    assert places == [0, 1, 2, 3, 4, 4]
    while waiting := lesson_runs.next_waiting(site.database):
        lesson_runs.finish(site.database, waiting[0], lesson_runs.Result("{}", "x" * 100))
    assert [id for id in "abcdef" if lesson_runs.find(site.database, id)] == ["c", "d"]


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ("1 / 0", "lesson_descent.py, line 17"),
        ("__import__('os')._exit(1)", "crashed"),
        ("__import__('time').sleep(60)", "took more than"),
    ],
)
def test_a_failed_run_is_logged_and_the_next_still_works(
    edited, caplog, monkeypatch, fault, logged
):
    line = "    xs = [start(seed)]\n"
    ada = edited(line, f"{line}    print('noise') if rate == '0.1' else {fault}\n")
    assert ada.run("rate=0.1").status_code == 200
    with monkeypatch.context() as patch:
        patch.setattr(process, "MOST_SECONDS", 0.2 if "sleep" in fault else 30)
        failure = ada.run("rate=1.1")
    assert (failure.status_code, logged in failure.text, logged in caplog.text) == (
        500,
        False,
        True,
    )
    bob = Pupil(ada.client.application)
    bob.do("predict", choice="settles")
    assert bob.run("rate=0.1").status_code == 200


def test_an_own_lesson_is_neither_shown_nor_run_until_published(start, tmp_path):
    write_content(tmp_path, "raise SystemExit")
    ada = Pupil(start(content=tmp_path, published=False))
    assert ada.get(ada.path).status_code == 404
    assert ada.site.catalog.problems() == []
    assert "Too long a step" in Pupil(start(content=write_content(tmp_path))).get("/").text


@pytest.mark.parametrize(
    ("source", "published", "problem"),
    [
        (EXAMPLE, "ascent", "has no lesson_ascent.py"),
        ("x = 1", "descent", "must define one Lesson"),
        (EXAMPLE.replace("learning.sgd-step", "own.none"), "descent", "no template “own.none”"),
        (EXAMPLE.replace('{"rate": "0.1"}', '{"rate": "3"}'), "descent", "one option of every"),
        (EXAMPLE.replace('{"rate": rate}', '{"rate": "0.1"}'), "descent", "give away"),
        (EXAMPLE.replace("(0.2, 0.5, ", "("), "descent", "needs 6 variations"),
    ],
    ids=range(6),
)
def test_a_faulty_lesson_is_left_out_with_its_reason(tmp_path, source, published, problem):
    shelf = Shelf(Catalog(write_content(tmp_path, source)))
    assert list(shelf.built_in) == ["activations", "actor-critic", "oja", "tie-breaking"]
    with pytest.raises(TemplateError, match=problem):
        shelf.get(published)


def test_a_changed_lesson_needs_no_restart(tmp_path):
    shelf = Shelf(Catalog(write_content(tmp_path)))
    path, settings = shelf.get("descent").path, {"rate": 1}
    with closing(Experimenter()) as experimenter:
        experimenter.run(path, 0, settings)
        write_content(tmp_path, EXAMPLE.replace("Too long a step", "Overshooting"))
        assert shelf.get("descent").lesson.title == "Overshooting"
        write_content(tmp_path, "raise ValueError('half saved')")
        assert shelf.get("descent").lesson.title == "Overshooting"
        with pytest.raises(TemplateError, match="half saved"):
            experimenter.run(path, 0, settings)


def test_a_lesson_that_was_broken_at_the_start_returns_once_mended(start, tmp_path):
    ada = Pupil(start(content=write_content(tmp_path, "raise ValueError('half saved')")))
    assert ada.get(ada.path).status_code == 404
    write_content(tmp_path)
    assert ada.get(ada.path).status_code == 200


def test_a_run_needs_a_caption_for_every_frame(ada):
    run = ada.book.lesson.experiment(0, rate=1)
    with pytest.raises(ValueError, match="a caption and a frame for each time"):
        replace(run, plots=[run.plots[0]._replace(captions=["x"])])
