"""A whole course's practice, added up. Test students are left out."""

from typing import NamedTuple

from quizgen.store.database import Database

_OF_COURSE = """JOIN learners ON learners.id = learner_id
    WHERE learners.course_id = :id AND standing <> 'test'"""


class Made(NamedTuple):
    template: str
    name: str
    feedback: str
    students: int


def standings(database: Database, course_id: str) -> list[tuple[str, str, int]]:
    """Each template and run of recent results, with how many students stand there."""
    return database.read(
        f"SELECT template, recent, COUNT(*) FROM standings {_OF_COURSE} GROUP BY template, recent",
        id=course_id,
    )


def mistakes(database: Database, course_id: str) -> list[Made]:
    rows = database.read(
        f"""SELECT template, mistakes.name, MIN(feedback), COUNT(*) FROM mistakes {_OF_COURSE}
        GROUP BY template, mistakes.name""",
        id=course_id,
    )
    return [*map(Made._make, rows)]
