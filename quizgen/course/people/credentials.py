"""What keys and links share: their names, their makers, and listing and revoking them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Invalid, NotFound
from quizgen.errors import quoted, suggest
from quizgen.store import Database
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


def staff_behind(actor: Actor) -> str:
    """The id of whoever answers for what this actor makes. Empty if nobody does."""
    return actor.made_by if isinstance(actor, ApiKey) else actor.id


@dataclass(frozen=True)
class Credentials(Generic[Credential]):
    """API keys, or course links. The command line reaches all, and an actor their course's."""

    noun: str
    _every: Callable[[Database], list[Credential]]
    _revoke: Callable[[Database, str], None]

    def listed(self, database: Database, course: str | None = None) -> list[Credential]:
        every = self._every(database)
        if course is None:
            return every
        course = tidy_name(course, "course")
        if found := [each for each in every if each.course == course]:
            return found
        advice = suggest(course, sorted({each.course for each in every}))
        raise NotFound(f"No {self.noun} belongs to a course called {quoted(course)}. {advice}")

    def revoke(self, database: Database, id_or_name: str) -> Credential:
        """A name will do when just one that works has it."""
        noun = self.noun
        found = [each for each in self._every(database) if id_or_name in (each.id, each.name)]
        if not found:
            raise NotFound(f"No {noun} has that id or name. `quizgen {noun}s list` shows them.")
        chosen, *others = [each for each in found if not each.revoked_at] or found[:1]
        if others:
            ids = ", ".join(each.id for each in (chosen, *others))
            raise Invalid(f"Several {noun}s are called {quoted(id_or_name)}. Give one id: {ids}.")
        self._revoke(database, chosen.id)
        return chosen

    def listed_as(self, database: Database, actor: Actor) -> list[Credential]:
        require(actor, Right.RUN)
        return [each for each in self._every(database) if each.course_id == actor.course_id]

    def revoke_as(self, database: Database, actor: Actor, credential_id: str) -> Credential:
        if not any(each.id == credential_id for each in self.listed_as(database, actor)):
            raise NotFound(f"This course has no such {self.noun}.")
        self._revoke(database, credential_id)
        return next(each for each in self._every(database) if each.id == credential_id)
