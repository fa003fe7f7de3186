"""The links to us that stand in an LMS course, and what each leads to."""

import json
from typing import NamedTuple

from quizgen.store.database import Database, Row
from quizgen.store.values import to_json


class Link(NamedTuple):
    id: str
    course_id: str
    context_id: str
    lms_id: str
    title: str
    item: str
    """What the LMS holds. After a course copy, that is a thing of the old course."""
    kind: str
    name: str
    """Of the thing in this course. Empty until a copied link has been set up."""
    goals: tuple[str, ...]
    """The templates or the lesson, of which the share achieved is the mark."""
    column_url: str
    """Its line item, if it is graded."""
    platform_id: str


_SELECT = """SELECT lti_links.id, lti_links.course_id, context_id, lti_links.lms_id,
        lti_links.title, item, kind, name, goals, column_url, platform_id
    FROM lti_links JOIN lti_contexts ON lti_contexts.id = context_id"""


def save(database: Database, link: Link) -> None:
    database.write(
        """INSERT INTO lti_links (id, course_id, context_id, lms_id, title, item, kind, name,
            goals, column_url, created_at)
        VALUES (:id, :course_id, :context_id, :lms_id, :title, :item, :kind, :name,
            :goals, :column_url, :now)
        ON CONFLICT (id) DO UPDATE
        SET title = excluded.title, item = excluded.item, kind = excluded.kind,
            name = excluded.name, goals = excluded.goals, column_url = excluded.column_url
        """,
        now=database.timestamp(),
        **link._asdict() | {"goals": to_json(link.goals)},
    )


def find(database: Database, context_id: str, lms_id: str) -> Link | None:
    rows = database.read(
        _SELECT + " WHERE context_id = :id AND lti_links.lms_id = :lms_id",
        id=context_id,
        lms_id=lms_id,
    )
    return _load(rows[0]) if rows else None


def of_course(database: Database, course_id: str) -> list[Link]:
    rows = database.read(
        _SELECT + " WHERE lti_links.course_id = :id ORDER BY created_at, lti_links.id", id=course_id
    )
    return [*map(_load, rows)]


def graded(database: Database, course_id: str, assessment_id: str | None = None) -> list[Link]:
    """All that have a column, or those of one assessment."""
    only = "AND kind = 'assessment' AND name = :name" if assessment_id else ""
    rows = database.read(
        f"""{_SELECT} WHERE lti_links.course_id = :id AND column_url <> '' {only}
        ORDER BY lti_links.id""",
        id=course_id,
        name=assessment_id,
    )
    return [*map(_load, rows)]


def with_item(database: Database, item: str) -> list[Link]:
    """A link and its copies that have been set up, newest first."""
    rows = database.read(
        _SELECT + " WHERE item = :item AND name <> '' ORDER BY created_at DESC", item=item
    )
    return [*map(_load, rows)]


def delete(database: Database, link_id: str) -> None:
    """With its scores."""
    database.write("DELETE FROM lti_links WHERE id = :id", id=link_id)


def _load(row: Row) -> Link:
    return Link._make((*row[:8], tuple(json.loads(row[8])), *row[9:]))
