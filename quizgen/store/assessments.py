"""Homework and exams. Each keeps a copy of its bank, so later edits to that cannot change it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from quizgen.errors import QuizgenError
from quizgen.store.database import Database, Row
from quizgen.store.values import to_json

_SELECT = """SELECT plan, slots, corrections, id, course_id, created_at, last_closes_at, released_at
    FROM assessments"""


class Deleted(QuizgenError, LookupError):
    """An assessment was found, and then deleted by a racing request."""


class Late(NamedTuple):
    """Work after the close and before `until` earns this share of its points."""

    until: str
    percent: int


class Slot(NamedTuple):
    """One place on every paper."""

    pool: int
    title: str
    points: float
    is_extra: bool


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What an instructor sets. Times are in UTC."""

    kind: Literal["exam", "homework"]
    bank: str
    title: str
    instructions: str
    timezone: str
    opens_at: str
    closes_at: str
    minutes: int | None = None
    room_code: str = ""
    attempts: int | None = 3
    """At each variant of homework. None is no limit."""
    variants: int | None = 1
    """Of each question of homework, of which the best counts. None is no limit."""
    hints: bool = True
    late: tuple[Late, ...] = ()
    extra_credit: tuple[int, ...] = ()
    """The numbers of the pools that add to a student's points, and not to the total."""
    release: Literal["auto", "manual"] = "auto"
    expected_students: int | None = None
    """How many papers to draw ahead, where no roster says."""


@dataclass(frozen=True, kw_only=True)
class Assessment(Plan):
    id: str
    course_id: str
    created_at: str
    slots: tuple[Slot, ...]
    last_closes_at: str
    """When the last student's window closes. Students must not learn it: extra time is private."""
    released_at: str | None = None
    corrections: tuple[Mapping[str, Any], ...] = ()

    @property
    def is_exam(self) -> bool:
        return self.kind == "exam"

    @property
    def out_of(self) -> float:
        return round(sum(slot.points for slot in self.slots if not slot.is_extra), 9)

    def is_released(self, now: str) -> bool:
        return bool(self.released_at) or (self.release == "auto" and now >= self.last_closes_at)


def save(database: Database, assessment: Assessment, bank_toml: str) -> None:
    """Add it, or replace its plan and its bank."""
    database.write(
        """INSERT INTO assessments
            (id, course_id, created_at, last_closes_at, released_at, plan, slots, bank_toml)
        VALUES (:id, :course_id, :created_at, :last_closes_at, :released_at, :plan, :slots, :toml)
        ON CONFLICT (id) DO UPDATE SET plan = excluded.plan, slots = excluded.slots,
            bank_toml = excluded.bank_toml, last_closes_at = excluded.last_closes_at,
            released_at = excluded.released_at""",
        id=assessment.id,
        course_id=assessment.course_id,
        created_at=assessment.created_at,
        last_closes_at=assessment.last_closes_at,
        released_at=assessment.released_at,
        plan=to_json({field.name: getattr(assessment, field.name) for field in fields(Plan)}),
        slots=to_json(assessment.slots),
        toml=bank_toml,
    )


def find(database: Database, course_id: str, assessment_id: str) -> Assessment | None:
    rows = database.read(
        _SELECT + " WHERE id = :id AND course_id = :course_id",
        id=assessment_id,
        course_id=course_id,
    )
    return _load(rows[0]) if rows else None


def get(database: Database, assessment_id: str) -> Assessment:
    """One that another row refers to."""
    return _load(_only(database.read(_SELECT + " WHERE id = :id", id=assessment_id)))


def lock(database: Database, assessment_id: str) -> Assessment:
    """Hold it until the transaction ends, and give it as it now stands."""
    database.write("UPDATE assessments SET settle_at = settle_at WHERE id = :id", id=assessment_id)
    return get(database, assessment_id)


def of_course(database: Database, course_id: str) -> list[Assessment]:
    """In order of closing."""
    rows = database.read(_SELECT + " WHERE course_id = :id", id=course_id)
    return sorted(map(_load, rows), key=lambda each: (each.closes_at, each.created_at, each.id))


def not_closed(database: Database) -> list[Assessment]:
    rows = database.read(_SELECT + " WHERE last_closes_at > :now", now=database.timestamp())
    return [*map(_load, rows)]


def to_settle(database: Database) -> list[Assessment]:
    rows = database.read(
        _SELECT + " WHERE settle_at <= :now ORDER BY settle_at, id", now=database.timestamp()
    )
    return [*map(_load, rows)]


def bank_toml(database: Database, assessment_id: str) -> str:
    rows = database.read("SELECT bank_toml FROM assessments WHERE id = :id", id=assessment_id)
    return str(_only(rows)[0])


def set_times(database: Database, assessment: Assessment, settle_at: str | None) -> None:
    database.write(
        """UPDATE assessments
        SET last_closes_at = :last_closes_at, released_at = :released_at, settle_at = :settle_at
        WHERE id = :id""",
        id=assessment.id,
        last_closes_at=assessment.last_closes_at,
        released_at=assessment.released_at,
        settle_at=settle_at,
    )


def set_corrections(database: Database, assessment: Assessment) -> None:
    database.write(
        "UPDATE assessments SET corrections = :corrections WHERE id = :id",
        id=assessment.id,
        corrections=to_json(assessment.corrections),
    )


def settle_by(database: Database, assessment_id: str, time: str) -> None:
    database.write(
        """UPDATE assessments SET settle_at = :time
        WHERE id = :id AND (settle_at IS NULL OR settle_at > :time)""",
        id=assessment_id,
        time=time,
    )


def delete(database: Database, assessment_id: str) -> None:
    """Its sittings must have gone first."""
    database.write("DELETE FROM assessments WHERE id = :id", id=assessment_id)


def _only(rows: list[Row]) -> Row:
    if not rows:
        raise Deleted("This assessment has just been deleted.")
    return rows[0]


@lru_cache(maxsize=256)
def _load(row: Row) -> Assessment:
    """Every save reads its assessment. Cached by the row itself, this cannot go stale."""
    plan, slots, corrections = map(json.loads, row[:3])
    plan["late"] = tuple(Late(*step) for step in plan["late"])
    plan["extra_credit"] = tuple(plan["extra_credit"])
    names = ("id", "course_id", "created_at", "last_closes_at", "released_at")
    return Assessment(
        slots=tuple(Slot(*slot) for slot in slots),
        corrections=tuple(corrections),
        **plan,
        **dict(zip(names, row[3:], strict=True)),
    )
