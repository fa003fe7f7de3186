"""An exam's keys reach nobody but an instructor until the release, not even by a hint of a verdict.

The same exam is sat twice. The questions and the typed answers are the same, but the keys, seeds,
hints and solutions differ, so the answers are right once and wrong once. No reply may differ.
"""

import json
import random
import re
from datetime import timedelta

import pytest

from quizgen.course.assessing import setting, sitting
from quizgen.course.banking import publishing
from quizgen.store import sittings
from tests.api.access.routes import GROUPS, LINES, Line
from tests.classroom import right_answers

KEPT_IN_THE_DARK = ("ada", "assistant", "lms key")
SECRET = "Nobody is to read this"


def aimed_at_exam(line):
    text = re.sub(r"(\$|\$my_)(past|homework)", r"\1exam", json.dumps([line.address, line.body]))
    address, body = json.loads(text)
    return line._replace(address=address, body=body)


# With those meant for instructors, since a refusal must tell nothing either.
PROBES = [
    each
    for each in {repr(line[1:5]): line for line in map(aimed_at_exam, LINES)}.values()
    if "$exam" in repr(each) or (each.method == "GET" and "nobody" not in each.allowed)
]


def rekey(term, issued):
    content = issued.variant.to_dict()
    content |= {"seed": "271828", "solution": SECRET, "hints": [SECRET] * len(content["hints"])}
    for part in content["parts"]:
        key, labels = part["key"], [option["label"] for option in part["options"]]
        others = [label for label in labels if label != key["value"]]
        # What was right is now a named mistake.
        part["mistakes"] = [{"name": "secret", "answer": part["answer"], "feedback": SECRET}]
        key["value"] = others[0] if others else str(int(key["value"]) + 1)
    sql = "UPDATE variants SET content = :content WHERE id = :id"
    term.database.write(sql, content=json.dumps(content), id=issued.id)


@pytest.fixture
def sit(term, monkeypatch):
    """A function that plays the exam to some stage, and gives the replies to each role's probes."""
    monkeypatch.setattr(term.ours.clock, "now", start := term.ours.clock.now)

    def sit(stage, are_right, roles, probes):
        term.ours.clock.now = start
        term.go_to("exam")
        for role in GROUPS["our students"]:
            sat = sittings.get(term.database, term.filled("$my_exam_sitting", role))
            for issued in term.ours.paper(sat):
                if not are_right:
                    rekey(term, issued)
                sitting.save(term.database, sat, issued.id, right_answers(issued.variant))
            if stage == "finished" or (stage == "released early" and role == "bob"):
                sitting.finish(term.database, sat)
            assert sittings.get(term.database, sat.id).points == 3 * are_right
        if stage == "released early":
            setting.release(term.database, term.ours.instructor, term.exam, is_out=True)
        if stage == "closed":
            term.ours.clock.now += timedelta(days=1)
        term.keep("probing")
        return {(role, str(line)): probe(role, line) for line in probes for role in roles(line)}

    def probe(role, line):
        # So that new ids are the same in both.
        monkeypatch.setattr(random, "_urandom", random.Random(0).randbytes)
        reply = term.send(role, line, Accept="text/csv" if line.address[-1] == "?" else "*/*")
        if line.method != "GET" and reply.status_code < 400:
            term.go_to("probing")
        return reply.status_code, reply.location, reply.data

    return sit


def by_own_door(line):
    door = "lms key" if line.is_rest else "assistant" if "teach" in line.address else "ada"
    return [door]


@pytest.mark.parametrize("stage", ["under way", "finished", "closed"])
def test_nothing_depends_on_the_keys(sit, stage):
    as_csv = [line._replace(address=f"{line.address}?") for line in PROBES if is_gradebook(line)]
    right, wrong = (sit(stage, each, by_own_door, PROBES + as_csv) for each in (True, False))
    assert [probe for probe in right if right[probe] != wrong[probe]] == []
    for role in KEPT_IN_THE_DARK:
        assert sum(reply[0] == 200 for (who, _), reply in wrong.items() if who == role) >= 10


def test_an_early_release_tells_nothing_to_a_student_who_is_still_sitting(sit):
    pages = [line for line in PROBES if by_own_door(line) == ["ada"]]
    right, wrong = (sit("released early", each, by_own_door, pages) for each in (True, False))
    assert right == wrong


def test_an_instructor_can_tell_the_two_apart(sit):
    paper = [Line((), "GET", "$teach/sittings/$exam_sitting")]
    right, wrong = (sit("finished", each, lambda _: ["instructor"], paper) for each in (1, 0))
    assert [SECRET in str(replies) for replies in (right, wrong)] == [False, True]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("variants", {"template": "own.drop", "pins": {"seconds": 2}, "learner": "di"}),
        ("grade", {"template": "own.drop", "seed": 1, "answers": {"height": "20"}}),
    ],
)
def test_an_lms_key_cannot_draw_an_exams_unpublished_template(term, path, body):
    def is_refused(role="lms key", **changes):
        reply = term.send(role, Line((), "POST", f"/api/v1/{path}", body=body | changes))
        assert reply.status_code in (200, 201) or "is on an exam" in reply.json["detail"]
        return reply.status_code == 403

    term.go_to("finished")
    assert not is_refused()
    publishing.withdraw(term.site, term.ours.instructor, "bank", "shared")
    before = term.rows()
    assert is_refused()
    assert term.rows() == before
    assert not is_refused("instructor's key")
    other = {"answers": {"integer": "4"}} if path == "grade" else {"pins": {}}
    assert not is_refused(template="own.kinds", **other)
    # The homework still has it.
    setting.release(term.database, term.ours.instructor, term.exam, is_out=True)
    assert not is_refused()


def test_an_lms_key_cannot_draw_a_paper_with_an_exams_fixed_question(classroom):
    toml = (
        'title = "T"\n[[pool]]\n[[pool.question]]\ntext = "?"\noptions = ["A", "B"]\nanswer = "A"'
    )
    (classroom.content / "banks" / "final.toml").write_text(toml)
    lms = classroom.rest("lms")

    def status(bank):
        return lms.post(f"/api/v1/banks/{bank}/papers", json={"learner": "ada"}).status_code

    assert status("final") == 201
    for bank in ("final", "quiz"):
        classroom.set(bank=bank)
    assert (status("final"), status("quiz")) == (403, 201)
    classroom.clock.advance(days=2)
    assert status("final") == 201


def test_all_else_is_paused_while_a_student_sits(term):
    before = term.go_to("exam")
    # These say no more than that the work exists, or show what the student was already shown.
    harmless = ("/work", "/data", "/data/link", "/data/forget", "/work/$past")
    pages = [
        line
        for line in LINES
        if "ada" in line.allowed and "nobody" not in line.allowed
        if line.address not in harmless and "$exam" not in line.address
    ]
    calls = [
        line
        for line in LINES
        if line.method == "POST" and "lms key" in line.allowed
        if re.search(r"/variants|/papers", line.address) and "preview" not in line.address
    ]
    calls.append(Line((), "GET", "/api/v1/sittings/$past_sitting/results"))
    replies = {str(line): term.send("ada", line) for line in pages}
    replies |= {str(line): term.send("lms key", line) for line in calls}
    unpaused = [n for n, r in replies.items() if r.status_code != 409 or "paused" not in r.text]
    assert unpaused == []
    assert term.rows() == before


def test_homework_gives_no_new_hint_once_it_has_closed(term, monkeypatch):
    before = term.go_to("usual")
    monkeypatch.setattr(term.ours.clock, "now", term.ours.clock.now + timedelta(days=1))
    reply = term.send("lms key", Line((), "POST", "/api/v1/variants/$homework_variant/hints"))
    assert (reply.status_code, reply.json.get("detail")) == (409, "This homework has closed.")
    assert term.rows() == before


def is_gradebook(line):
    return line.is_rest and line.address.endswith("/gradebook")
