"""A course, and copying and purging it."""

from marshmallow import Schema, fields

from quizgen.course.people.keys import ROLES

from .common import (
    Request,
    about,
    list_of,
    names,
    one_of,
    optional,
    or_null,
)


class Course(Schema):
    id = fields.String(**about("Random."))
    name = fields.String(**about("Plain text.", "CMPUT 366"))
    role = one_of(ROLES, "That of the API key that asked.")


class CopyRequest(Request):
    name = fields.String(**about("The new course's.", "CMPUT 366, 2028"))
    starts = fields.Date(
        **optional("The day on which its first assessment is to open.", "2028-09-05")
    )
    days = fields.Integer(strict=True, **optional("Or how many days later each date is to be."))


class PurgeQuery(Request):
    confirm = fields.String(**about("The course's name.", "CMPUT 366"))


class CopiedAssessment(Schema):
    id = fields.String(**about("In the new course."))
    copy_of = fields.String(**about("Its id in the old course."))
    title = fields.String(**about("Plain text."))
    opens_at = fields.DateTime(**about("In UTC."))
    closes_at = fields.DateTime(**about("In UTC."))
    notes = names("Times that a change of the clocks moved, and corrections left behind.")


class CourseCopy(Schema):
    id = fields.String(**about("The new course's."))
    name = fields.String(**about("The new course's."))
    key = fields.String(**about("An instructor's API key for it. Keep it: it is given only here."))
    assessments = list_of(CopiedAssessment, "In order of closing.")


class Purged(Schema):
    warning = fields.String(**or_null("Null, unless traces may be left on disk."))
