"""The marks that have been given out, in the order of their latest change."""

from quizgen.course.access import Actor, Right, require
from quizgen.course.assessing import settling
from quizgen.store import Database, marks, people
from quizgen.store.marks import Change
from quizgen.store.people import Person


def since(database: Database, actor: Actor, after: int, limit: int) -> list[tuple[Person, Change]]:
    """Changes commit in the order of their numbers, so none can turn up behind `after` later."""
    require(actor, Right.SEE_WORK)
    settling.catch_up(database)
    changes = marks.changes(database, actor.course_id, after, limit)
    found = ((people.find(database, actor.course_id, c.mark.learner_id), c) for c in changes)
    return [(person, change) for person, change in found if person]
