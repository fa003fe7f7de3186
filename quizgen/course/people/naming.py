"""From the name that an API client gives a student, to the learner.

It may be a name that the client gave before, an identifier from the roster, or a learner's id.
"""

from quizgen.course.errors import Invalid, NotFound
from quizgen.errors import quoted
from quizgen.store import Database, learners, people
from quizgen.store.learners import API_SCHEME


def named(database: Database, course_id: str, learner: str) -> str:
    """The id of the learner whom an API client calls this. They are made if they are new."""
    found = _find(database, course_id, learner)
    if found is None:
        return learners.find_or_create(database, course_id, API_SCHEME, learner)
    learner_id, has_label = found
    if not has_label:
        # So that replies call them what the client does.
        learners.add_identifier(database, course_id, API_SCHEME, learner, learner_id)
    return learner_id


def known(database: Database, course_id: str, learner: str) -> str:
    """As `named`, but nobody is made."""
    if found := _find(database, course_id, learner):
        return found[0]
    raise NotFound(f"This course has no learner called {quoted(learner)}.")


def _find(database: Database, course_id: str, learner: str) -> tuple[str, int] | None:
    rows = people.called(database, course_id, learner)
    rows = [row for row in rows if row[1] == API_SCHEME] or rows
    if len({row[0] for row in rows}) > 1:
        raise Invalid(
            f"{quoted(learner)} is one student's {rows[0][1]} and another's {rows[-1][1]}. "
            "Use another of their identifiers, or the learner's id.",
            "learner",
        )
    return (rows[0][0], rows[0][2]) if rows else None
