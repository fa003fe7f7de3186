"""The banks and lessons that a course has opened to its students."""

from typing import Literal, NamedTuple

from quizgen.store.database import Database

Kind = Literal["bank", "lesson"]


class Publication(NamedTuple):
    kind: Kind
    name: str
    revision: str | None
    """Of a bank that is the course's own."""


def add(database: Database, course_id: str, kind: Kind, name: str) -> None:
    database.write(
        """INSERT INTO publications (course_id, kind, name) VALUES (:course_id, :kind, :name)
        ON CONFLICT DO NOTHING""",
        course_id=course_id,
        kind=kind,
        name=name,
    )


def delete(database: Database, course_id: str, kind: Kind, name: str) -> None:
    database.write(
        "DELETE FROM publications WHERE course_id = :course_id AND kind = :kind AND name = :name",
        course_id=course_id,
        kind=kind,
        name=name,
    )


def of_course(database: Database, course_id: str) -> tuple[Publication, ...]:
    rows = database.read(
        """SELECT kind, name, revision FROM publications LEFT JOIN course_banks
            ON course_banks.course_id = publications.course_id AND id = name AND kind = 'bank'
        WHERE publications.course_id = :id ORDER BY kind, name""",
        id=course_id,
    )
    return tuple(Publication(*row) for row in rows)


def names(database: Database, course_id: str, kind: Kind) -> set[str]:
    return {each.name for each in of_course(database, course_id) if each.kind == kind}
