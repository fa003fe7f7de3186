"""The course as a whole: copying it, downloading its data, and purging it."""

from flask import Response
from flask_smorest import Blueprint

from quizgen.course.archiving import copying, download, purging
from quizgen.course.people import keys

from ..downloads import send_zip
from .openapi import Described
from .operation import Call, Reply, operation
from .refusals import INSTRUCTORS
from .schemas import archive as schemas

blueprint = Blueprint("archive", __name__)

_PURGED: dict[int, Described] = {
    200: ("It is gone.", schemas.Purged),
    **INSTRUCTORS,
    409: "Another course is sitting an exam, and the database is SQLite.",
    422: "That is not its name.",
}


@operation(blueprint, "GET /course", {200: ("The course.", schemas.Course)})
def get_course(call: Call) -> Reply:
    """See this key's course and role

    A cheap way to test a connection.
    """
    return 200, {"id": call.caller.course_id, "name": call.caller.course, "role": call.caller.role}


@operation(
    blueprint,
    "POST /course/copies",
    {201: ("The new course.", schemas.CourseCopy), **INSTRUCTORS, 422: "The name is taken."},
    body=schemas.CopyRequest,
    is_secret=True,
)
def copy_course(call: Call) -> Reply:
    """Copy the course

    With its assessments, banks and instructors, and without its students. Give `starts` or `days`.
    Each time stays the same on the local clock.
    """
    database = call.site.database
    with database.transaction():
        made = copying.copy(call.site, call.caller, **call.arguments)
        key = keys.create_in_copy(database, call.caller, made.id, made.instructors)
    copies = [
        {"id": new.id, "copy_of": old.id, "title": new.title, "notes": notes}
        | {"opens_at": new.opens_at, "closes_at": new.closes_at}
        for old, new, notes in made.assessments
    ]
    return 201, {"id": made.id, "name": made.name, "key": key, "assessments": copies}


@operation(blueprint, "GET /course/data", {200: ("A zip file.", "application/zip"), **INSTRUCTORS})
def download_course(call: Call) -> Response:
    """Download all of the course's data

    Its `README.md` describes each file. It holds no key, link or token.
    """
    return send_zip(download.zipped(call.site.database, call.caller), call.caller.course)


@operation(blueprint, "DELETE /course", _PURGED, query=schemas.PurgeQuery)
def purge_course(call: Call) -> Reply:
    """Purge the course

    Deletes everything in it for good, this key included.
    """
    return _purge(call, only_students=False)


@operation(blueprint, "DELETE /course/students", _PURGED, query=schemas.PurgeQuery)
def purge_students(call: Call) -> Reply:
    """Purge the course's students

    Deletes them and all their work for good. Assessments, banks, staff and keys stay.
    """
    return _purge(call, only_students=True)


def _purge(call: Call, only_students: bool) -> Reply:
    is_clean = purging.purge(call.site, call.caller, call.arguments["confirm"], only_students)
    return 200, {"warning": None if is_clean else purging.NOT_SCRUBBED}
