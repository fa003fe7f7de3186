"""Copying and purging a course."""

from marshmallow import Schema, fields

from .replies import about, list_of, names
from .requests import Request


class CopyRequest(Request):
    name = fields.String(**about("The new course's.", "CMPUT 366, 2028"))
    starts = fields.Date(
        **about("The day on which its first assessment is to open.", "2028-09-05", required=False)
    )
    days = fields.Integer(
        strict=True, **about("Or how many days later each date is to be.", required=False)
    )


class PurgeQuery(Request):
    confirm = fields.String(**about("The course's name.", "CMPUT 366"))


class CopiedAssessment(Schema):
    id = fields.String(**about("In the new course."))
    copy_of = fields.String(**about("Its id in the old course."))
    title = fields.String(**about("Plain text."))
    opens_at = fields.String(**about("In UTC."))
    closes_at = fields.String(**about("In UTC."))
    notes = names("Wherever a change of the clocks moved a time.")


class CourseCopy(Schema):
    id = fields.String(**about("The new course's."))
    name = fields.String(**about("The new course's."))
    key = fields.String(**about("An instructor's API key for it. Keep it: it is given only here."))
    assessments = list_of(CopiedAssessment, "In order of closing.")


class Purged(Schema):
    warning = fields.String(**about("Null, unless traces may be left on disk.", allow_none=True))
