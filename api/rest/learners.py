"""The course's learners, one at a time."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from flask_smorest import Blueprint

from quizgen.course.access import Right, require
from quizgen.course.people import merging, naming, roster
from quizgen.course.people.entries import Entry, from_fields
from quizgen.store.learners import API_SCHEME
from quizgen.store.people import Person

from . import paging
from .operation import Call, Reply, operation
from .refusals import (
    INSTRUCTORS,
    NO_LEARNER,
)
from .schemas import people as schemas
from .schemas.common import PageQuery

blueprint = Blueprint("learners", __name__)

_LEARNER = ("The learner.", schemas.Learner)


@operation(
    blueprint, "GET /learners", {200: ("A page.", schemas.LearnerPage)}, query=schemas.LearnerQuery
)
def list_learners(call: Call) -> Reply:
    """List the learners

    Those who are or were on the roster, and any other whom a client has named.
    """
    wanted = call.arguments.get("standing")
    listed = [
        p for p in roster.listed(call.site.database, call.caller) if wanted in (None, p.standing)
    ]
    return paging.page(call, listed, lambda person: person.id, partial(shown, call))


@operation(
    blueprint,
    "POST /learners",
    {201: _LEARNER, **INSTRUCTORS, 422: "They have no identifier, or another student's."},
    body=schemas.LearnerDetails,
)
def add_learner(call: Call) -> Reply:
    """Put one student on the roster"""
    return 201, shown(call, roster.write(call.site.database, call.caller, entry(call.arguments)))


@operation(blueprint, "GET /learners/<path:learner>", {200: _LEARNER, **NO_LEARNER})
def get_learner(call: Call, learner: str) -> Reply:
    """Describe a learner"""
    return 200, shown(call, find(call, learner))


@operation(
    blueprint,
    "PATCH /learners/<path:learner>",
    {200: _LEARNER, **INSTRUCTORS, **NO_LEARNER},
    body=schemas.LearnerChange,
)
def change_learner(call: Call, learner: str) -> Reply:
    """Change a learner, or give them extra time

    What you leave out stays as it is. An empty identifier is removed. Sittings under way follow.
    """
    require(call.caller, Right.ASSIST)
    database, asked, person = call.site.database, dict(call.arguments), find(call, learner)
    is_active, percent = asked.pop("active", None), asked.pop("extra_percent", None)
    with database.transaction():
        if asked:
            edited = entry(roster.unchanged(person, asked) | asked)
            roster.write(database, call.caller, edited, person.id)
        if is_active is not None:
            roster.set_active(database, call.caller, person.id, is_active)
        if percent is not None:
            roster.set_extra_time(database, call.caller, person.id, percent)
    return 200, shown(call, roster.find(database, call.caller, person.id))


@operation(
    blueprint,
    "GET /duplicates",
    {200: ("A page.", schemas.DuplicatePage), **INSTRUCTORS},
    query=PageQuery,
)
def list_duplicates(call: Call) -> Reply:
    """List the learners who may be one student"""
    require(call.caller, Right.RUN)
    pairs = [
        {"keep": shown(call, keep), "other": shown(call, other), "reason": reason}
        for keep, other, reason in merging.suggest(roster.listed(call.site.database, call.caller))
    ]
    return paging.page(call, pairs, _both_ids, dict)


@operation(
    blueprint,
    "POST /merges",
    {200: _LEARNER, **INSTRUCTORS, **NO_LEARNER},
    body=schemas.MergeRequest,
)
def merge_learners(call: Call) -> Reply:
    """Make two learners one

    The other's work, identifiers and links pass to the one who is kept. Where both sat an
    assessment, the other's sitting is set aside, unless only it has answers. It cannot be undone.
    """
    kept, other = (find(call, call.arguments[name]).id for name in ("keep", "other"))
    return 200, shown(call, merging.merge(call.site.database, call.caller, kept, other))


def find(call: Call, learner: str) -> Person:
    database = call.site.database
    return roster.find(
        database, call.caller, naming.known(database, call.caller.course_id, learner)
    )


def entry(asked: Mapping[str, str]) -> Entry:
    return from_fields({API_SCHEME if name == "learner" else name: v for name, v in asked.items()})


def shown(call: Call, person: Person) -> dict[str, Any]:
    view = {**person._asdict(), "learner": person.label}
    if not roster.sees_extra_time(call.caller):
        del view["extra_percent"]
    return view


def _both_ids(pair: Mapping[str, Any]) -> str:
    return f"{pair['keep']['id']} {pair['other']['id']}"
