"""A small class with every kind of mark."""

from types import SimpleNamespace

from quizgen.course.assessing import allowing, sitting
from quizgen.store import learners

NAMES = {
    "ada": "Ada Lovelace",
    "bo": "Bo Chen",
    "cy": "Cy Évans",
    "di": "Di Adeyemi",
    "ed": "Ed Berg",
    "flo": "Flo Ito",
}


def enrol(classroom, label, name, section="", **identifiers):
    learner_id = classroom.enrol(label, name)
    for scheme, value in identifiers.items():
        learners.add_identifier(classroom.database, classroom.id, scheme, value, learner_id)
    alter(classroom, learner_id, "section", section)
    return learner_id


def alter(classroom, learner_id, column, value):
    sql = f"UPDATE learners SET {column} = :value WHERE id = :id"
    classroom.database.write(sql, id=learner_id, value=value)


def sit(classroom, assessment, learner_id, right=(), finish=True):
    """Question 0 is worth 4, and question 1 is worth 6."""
    sat = classroom.start(assessment, learner_id)
    paper = classroom.paper(sat)
    for place in right:
        classroom.answer(assessment, sat, paper[place])
    return sitting.finish(classroom.database, sat) if finish else sat


def term(classroom):
    """At the midterm, which is out: Ada 10, Bo 0, Cy absent, Di excused, Ed 4, and Flo dropped.

    Ada has finished a final that is not released, and Bo is at work on homework.
    """
    ids, users = {}, {}
    for n, (label, name) in enumerate(NAMES.items(), 1):
        users[label] = {"student_id": f"00{n}", "username": f"u{label}", "canvas_id": f"9{n}"}
        users[label]["email"] = f"{label}@example.edu"
        ids[label] = enrol(classroom, label, name, f"Lab {n % 2 + 1}", **users[label])
    ids["test"] = enrol(classroom, "tester", "Test Student", username="tester")
    alter(classroom, ids["test"], "standing", "test")
    midterm = classroom.set(title="Midterm")
    results = {"ada": (0, 1), "bo": (), "ed": (0,), "flo": (1,), "test": (0,)}
    papers = {who: sit(classroom, midterm, ids[who], right) for who, right in results.items()}
    allowing.allow(classroom.database, classroom.instructor, midterm, ids["di"], excused=True)
    alter(classroom, ids["flo"], "standing", "inactive")
    classroom.clock.advance(days=2)
    homework = classroom.set("homework", title="Homework", closes="2027-12-21T09:00")
    final = classroom.set(title="Final", closes="2027-12-22T09:00")
    sit(classroom, homework, ids["bo"], (0,), finish=False)
    sit(classroom, final, ids["ada"], (1,))
    return SimpleNamespace(**locals())
