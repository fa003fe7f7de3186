"""The banks that a course has made, as TOML."""

from quizgen.store.database import Database
from quizgen.store.values import digest


def revision(toml: str) -> str:
    return digest(toml)[:16]


def add(database: Database, course_id: str, bank_id: str, toml: str) -> bool:
    """False if the id is taken."""
    return bool(
        database.write(
            """INSERT INTO course_banks (course_id, id, revision, changed_at, toml)
            VALUES (:course_id, :id, :revision, :now, :toml) ON CONFLICT DO NOTHING""",
            course_id=course_id,
            id=bank_id,
            revision=revision(toml),
            now=database.timestamp(),
            toml=toml,
        )
    )


def replace(database: Database, course_id: str, bank_id: str, toml: str, seen: str) -> bool:
    """False unless it still has the revision `seen`."""
    return bool(
        database.write(
            """UPDATE course_banks SET toml = :toml, revision = :revision, changed_at = :now
            WHERE course_id = :course_id AND id = :id AND revision = :seen""",
            course_id=course_id,
            id=bank_id,
            revision=revision(toml),
            now=database.timestamp(),
            toml=toml,
            seen=seen,
        )
    )


def find(database: Database, course_id: str, bank_id: str) -> str | None:
    rows = database.read(
        "SELECT toml FROM course_banks WHERE course_id = :course_id AND id = :id",
        course_id=course_id,
        id=bank_id,
    )
    return str(rows[0][0]) if rows else None


def ids(database: Database, course_id: str) -> list[str]:
    rows = database.read("SELECT id FROM course_banks WHERE course_id = :id", id=course_id)
    return [str(id) for (id,) in rows]


def delete(database: Database, course_id: str, bank_id: str) -> None:
    database.write(
        "DELETE FROM course_banks WHERE course_id = :course_id AND id = :id",
        course_id=course_id,
        id=bank_id,
    )


def lock_and_count(database: Database, course_id: str) -> int:
    """The count holds until the transaction ends."""
    database.write("UPDATE courses SET timezone = timezone WHERE id = :id", id=course_id)
    return len(ids(database, course_id))
