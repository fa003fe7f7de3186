"""What learners have done in lessons: one entry for each prediction, run, hint, call and so on."""

import json
from typing import Any, Literal, NamedTuple

from quizgen.store.database import Database
from quizgen.store.values import to_json

Kind = Literal["prediction", "run", "exercise", "hint", "comparison", "gate", "call", "takeaway"]

_INSERT = """INSERT INTO lesson_entries
    (learner_id, lesson, kind, name, course_id, created_at, content)
    VALUES (:learner_id, :lesson, :kind, :name, :course_id, :now, :content)
    ON CONFLICT (learner_id, lesson, kind, name) DO """
_OVERWRITE = "UPDATE SET content = excluded.content, times = lesson_entries.times + 1"


class Entry(NamedTuple):
    lesson: str
    kind: Kind
    name: str
    content: Any
    times: int = 1


def add(
    database: Database, course_id: str, learner_id: str, entry: Entry, *, overwrite: bool
) -> bool:
    """Whether it was stored. Without `overwrite`, the first entry of its name stands."""
    return bool(
        database.write(
            _INSERT + (_OVERWRITE if overwrite else "NOTHING"),
            learner_id=learner_id,
            lesson=entry.lesson,
            kind=entry.kind,
            name=entry.name,
            course_id=course_id,
            now=database.timestamp(),
            content=to_json(entry.content),
        )
    )


def of_learner(database: Database, learner_id: str) -> list[Entry]:
    rows = database.read(
        """SELECT lesson, kind, name, content, times FROM lesson_entries
        WHERE learner_id = :id ORDER BY created_at, name""",
        id=learner_id,
    )
    return [Entry(lesson, kind, name, json.loads(text), n) for lesson, kind, name, text, n in rows]
