"""What API keys and course links share: their names, and finding one to list or revoke."""

from typing import TypeVar

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Invalid, NotFound
from quizgen.errors import quoted, suggest
from quizgen.store.api_keys import ApiKey
from quizgen.store.course_links import CourseLink

DEFAULT_COURSE = "default"
MAX_NAME_LENGTH = 100

Credential = TypeVar("Credential", ApiKey, CourseLink)


def tidy_name(name: str, of: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
        raise Invalid(
            f"The name of a {of} must have 1 to {MAX_NAME_LENGTH} printable characters.", "name"
        )
    return name


def in_course(every: list[Credential], course: str | None, noun: str) -> list[Credential]:
    if course is None:
        return every
    course = tidy_name(course, "course")
    if found := [each for each in every if each.course == course]:
        return found
    advice = suggest(course, sorted({each.course for each in every}))
    raise NotFound(f"No {noun} belongs to a course called {quoted(course)}. {advice}")


def named(every: list[Credential], id_or_name: str, noun: str) -> Credential:
    """A name will do when just one that works has it."""
    found = [each for each in every if id_or_name in (each.id, each.name)]
    if not found:
        raise NotFound(f"No {noun} has that id or name. `quizgen {noun}s list` shows them.")
    working = [each for each in found if not each.revoked_at]
    if len(working) > 1:
        ids = ", ".join(each.id for each in working)
        raise Invalid(f"Several {noun}s are called {quoted(id_or_name)}. Give one id: {ids}.")
    return (working or found)[0]


def managed_by(actor: Actor, every: list[Credential]) -> list[Credential]:
    require(actor, Right.RUN)
    return [each for each in every if each.course_id == actor.course_id]


def with_id(every: list[Credential], credential_id: str, noun: str) -> Credential:
    for each in every:
        if each.id == credential_id:
            return each
    raise NotFound(f"This course has no such {noun}.")
