"""Deleting a course for good, or only its students."""

from datetime import timedelta

from quizgen.course.access import Actor, Right, require
from quizgen.course.archiving.tables import TABLES
from quizgen.course.errors import Closed, Invalid
from quizgen.course.people.credentials import DEFAULT_COURSE
from quizgen.course.site import Site
from quizgen.errors import quoted
from quizgen.store import Database, courses, sittings, whole_course

AT_WORK_WITHIN = timedelta(minutes=30)
NOT_SCRUBBED = (
    "The database's file could not be rewritten, so traces may be left in its free space. "
    "Whoever runs the server can remove them with SQLite's VACUUM."
)


def purge(site: Site, actor: Actor, typed_name: str, only_students: bool = False) -> bool:
    """Call it outside any transaction. False means `NOT_SCRUBBED`."""
    require(actor, Right.RUN)
    course = courses.find(site.database, actor.course_id)
    if course and typed_name.split() != course.name.split():
        raise Invalid(
            f"Nothing was deleted. To confirm, type the course's name, {quoted(course.name)}.",
            "confirm",
        )
    _spare_exams(site.database, actor.course_id)
    keeping = set()
    if only_students:
        keeping = {"courses", *(name for name, table in TABLES.items() if table.is_setup)}
    elif course and (course.name == DEFAULT_COURSE or course.id == site.open_course_id):
        # Running servers send students with no link to it, so it is emptied and stays.
        keeping = {"courses"}
    whole_course.delete(site.database, actor.course_id, keeping)
    return whole_course.scrub(site.database)


def _spare_exams(database: Database, course_id: str) -> None:
    since = database.timestamp(ago=AT_WORK_WITHIN)
    if whole_course.is_one_file(database) and sittings.is_exam_elsewhere(
        database, course_id, since
    ):
        raise Closed(
            "Nothing was deleted. Another course on this server is sitting an exam, whose saves a "
            "purge would hold up. Try again when it is over."
        )
