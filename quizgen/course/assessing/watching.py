"""The live view: who has started, is working and has finished."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal, NamedTuple, get_args

from quizgen.course.access import Actor, Right, may, require, sees_marks
from quizgen.course.assessing import marks
from quizgen.course.assessing.windows import window_of
from quizgen.course.errors import NotFound
from quizgen.store import Database, assessments, attendance, candidates, people
from quizgen.store.assessments import Assessment
from quizgen.store.attendance import Progress
from quizgen.store.candidates import Candidate
from quizgen.store.people import Person
from quizgen.store.sittings import Sitting

Status = Literal["not-started", "in-progress", "finished", "timed-out", "absent", "excused"]
STATUSES: tuple[Status, ...] = get_args(Status)
Stage = Literal["upcoming", "open", "closed"]

_MOST_WORDS = 10


class Seat(NamedTuple):
    person: Person
    candidate: Candidate
    status: Status


class Row(NamedTuple):
    """A seat, with as much as whoever is watching may know."""

    person: Person
    status: Status
    sitting: Sitting | None
    """Its points are hidden."""
    progress: Progress
    points: float | None
    terms: Candidate | None
    """Their extra time and allowance, which are for the staff alone."""


def stage(assessment: Assessment, now: str) -> Stage:
    """It is open until the last student's window closes, so this too is for the staff alone."""
    if now < assessment.opens_at:
        return "upcoming"
    return "open" if now < assessment.last_closes_at else "closed"


def sitting_status(sitting: Sitting, now: str) -> Status:
    if sitting.finished_at:
        return "finished"
    return "timed-out" if sitting.is_over(now) else "in-progress"


def seats(database: Database, actor: Actor, assessment: Assessment) -> list[Seat]:
    """Everyone whom it concerns, but test students, in no order."""
    require(actor, Right.SEE_WORK)
    now, everyone = database.timestamp(), candidates.everyone(database, assessment)
    persons = people.of_course(database, assessment.course_id)
    return [
        Seat(persons[each.learner_id], each, _status(assessment, each, now))
        for each in everyone
        if each.standing != "test" and each.learner_id in persons
    ]


def seat(database: Database, actor: Actor, assessment: Assessment, learner_id: str) -> Seat:
    require(actor, Right.SEE_WORK)
    person = learner_id.isalnum() and people.find(database, assessment.course_id, learner_id)
    candidate = person and candidates.find(database, assessment, learner_id)
    if not person or not candidate or person.standing == "test":
        raise NotFound("This course has no such learner.")
    return Seat(person, candidate, _status(assessment, candidate, database.timestamp()))


def rows(
    database: Database, actor: Actor, assessment: Assessment, shown: Sequence[Seat]
) -> list[Row]:
    """For one page of seats."""
    now = database.timestamp()
    sat = [each.candidate.sitting.id for each in shown if each.candidate.sitting]
    progress = attendance.progress(database, sat)
    has_marks, is_staff = sees_marks(actor, assessment, now), may(actor, Right.ASSIST)
    return [
        Row(
            person,
            status,
            who.sitting._replace(points=0.0) if who.sitting else None,
            progress.get(who.sitting.id if who.sitting else "", Progress()),
            marks.mark(assessment, who, now).points if has_marks else None,
            who if is_staff else None,
        )
        for person, who, status in shown
    ]


def term(database: Database, actor: Actor, learner_id: str) -> list[tuple[Assessment, Row]]:
    """One student's row in each of the course's assessments."""
    return [
        (each, rows(database, actor, each, [seat(database, actor, each, learner_id)])[0])
        for each in assessments.of_course(database, actor.course_id)
    ]


def matching(everyone: Sequence[Seat], typed: str, section: str) -> list[Seat]:
    """Those of a section, if one is named, whose names and ids hold all the typed words."""
    words = people.unaccented(typed).split()[:_MOST_WORDS]

    def is_match(person: Person) -> bool:
        ids = (person.identifiers.get(scheme, ()) for scheme in people.ROSTER_SCHEMES)
        text = people.unaccented(" ".join(chain((person.name, person.label), *ids)))
        return all(word in text for word in words)

    in_section = [each for each in everyone if section in ("", each.person.section)]
    return [each for each in in_section if not words or is_match(each.person)]


def still_to_sit(everyone: Sequence[Seat]) -> int:
    return sum(each.status in ("not-started", "in-progress") for each in everyone)


def _status(assessment: Assessment, candidate: Candidate, now: str) -> Status:
    if candidate.allowance.is_excused:
        return "excused"
    if candidate.sitting:
        return sitting_status(candidate.sitting, now)
    return "absent" if now >= window_of(assessment, candidate).closes_at else "not-started"
