"""A student's query about a part, and the course's one queue of those and unreadable answers."""

from quizgen.course.access import Actor, Right, require
from quizgen.course.assessing.sitting import Caller
from quizgen.course.errors import Closed, Invalid, NotFound
from quizgen.course.people.students import Student
from quizgen.course.review import marked_papers
from quizgen.course.site import Site
from quizgen.errors import quoted
from quizgen.store import Database, candidates, queries
from quizgen.store.queries import Query
from quizgen.store.values import new_id

MAX_LENGTH = 2000
MOST_QUERIES = 3
"""About one part, one after another."""


def ask(
    site: Site, caller: Caller, sitting_id: str, variant_id: str, part: str, text: str
) -> Query:
    """Sending an open query again gives that one."""
    database = site.database
    sat, issued = marked_papers.revealed_variant(database, caller, sitting_id, variant_id)
    issued.variant.part(part)
    new = Query(new_id(), variant_id, part, "query", written(text, "text"), database.timestamp())
    with database.transaction():
        candidates.lock(database, sat.learner_id)
        if isinstance(caller, Student):
            site.limits.count_action(sat.learner_id)
        earlier = [
            each
            for each in queries.of_sitting(database, sat.id)
            if (each.variant_id, each.part, each.kind) == (variant_id, part, "query")
        ]
        if same := [each for each in earlier if each.text == new.text and not each.closed_at]:
            return same[0]
        if sum(bool(each.closed_at) for each in earlier) >= MOST_QUERIES:
            raise Closed(f"A part may be queried {MOST_QUERIES} times. Speak to your instructor.")
        if not queries.add(database, sat.course_id, new):
            raise Closed("This part already has a query that is waiting for a reply.")
    return new


def count_open(database: Database, course_id: str) -> int:
    """It reads only the items themselves, by indexes, so any page may ask."""
    return len(_open(database, course_id))


def waiting(database: Database, actor: Actor) -> list[Query]:
    """Oldest first."""
    require(actor, Right.ASSIST)
    return sorted(_open(database, actor.course_id), key=lambda each: (each.created_at, each.id))


def dealt_with(database: Database, actor: Actor) -> list[Query]:
    """The latest to be closed first."""
    require(actor, Right.ASSIST)
    closed = queries.of_course(database, actor.course_id, is_open=False)
    return sorted(closed, key=lambda each: (each.closed_at, each.id), reverse=True)


def find(database: Database, actor: Actor, query_id: str) -> Query:
    require(actor, Right.ASSIST)
    found = queries.find(database, actor.course_id, query_id) or next(
        (each for each in queries.unreadable(database, actor.course_id) if each.id == query_id),
        None,
    )
    if found is None:
        raise NotFound(f"This course's queue has no item {quoted(query_id)}.")
    return found


def close(database: Database, actor: Actor, query_id: str, reply: str) -> Query:
    """A query needs a reply, and an unreadable answer may have one. It may be sent twice."""
    item = find(database, actor, query_id)
    reply = written(reply, "reply") if item.kind == "query" or reply.strip() else ""
    closed = item._replace(reply=reply, closed_at=database.timestamp(), closed_by=actor.name)
    # An unreadable answer may hold any text, and its question keeps that.
    stored = closed._replace(text=closed.text.replace("\0", "\ufffd"))
    if queries.close(database, stored) or queries.add(database, actor.course_id, stored):
        return closed
    if (first := find(database, actor, query_id)).reply != reply:
        raise Closed(f"{first.closed_by} has already closed this, so your reply was not sent.")
    return first


def written(text: str, field: str) -> str:
    """A query, a reply or a reason."""
    text = text.replace("\r\n", "\n").strip()
    name = "query" if field == "text" else field
    if not text:
        raise Invalid(f"Write a {name}.", field)
    if len(text) > MAX_LENGTH or "\0" in text:
        raise Invalid(f"A {name} is plain text of at most {MAX_LENGTH:,} characters.", field)
    return text


def _open(database: Database, course_id: str) -> list[Query]:
    asked = queries.of_course(database, course_id, is_open=True)
    return asked + queries.unreadable(database, course_id)
