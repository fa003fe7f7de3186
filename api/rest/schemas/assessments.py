"""What the calls about homework and exams take and give."""

from typing import Any

from marshmallow import Schema, fields, validate

from quizgen.course.assessing.watching import STATUSES

from .replies import _Page, about, list_of, names
from .requests import Flag, PageQuery, Request

_LOCAL = "An ISO 8601 local time in the assessment's `timezone`."


def _optional(description: str, example: object = None, **options: Any) -> dict[str, Any]:
    return about(description, example, required=False, **options)


def _number(description: str, example: int | None = None) -> fields.Integer:
    return fields.Integer(strict=True, **_optional(description, example, allow_none=True))


class LateStep(Schema):
    until = fields.String(**about(_LOCAL, "2027-12-19T09:00"))
    percent = fields.Integer(strict=True, **about("What work before then earns, 1 to 100.", 80))


class AssessmentRequest(Request):
    kind = fields.String(
        validate=validate.OneOf(["exam", "homework"]), **about("Its policy.", "exam")
    )
    bank = fields.String(**about("An id from `GET /banks`. A copy of it is kept.", "unit-6"))
    opens = fields.String(
        **about(f"{_LOCAL} Add the offset to one that happens twice.", "2027-12-17T09:00")
    )
    closes = fields.String(**about(_LOCAL, "2027-12-18T09:00"))
    timezone = fields.String(**about("An IANA time zone.", "America/Edmonton"))
    minutes = _number("The time limit. By default there is none.", 120)
    title = fields.String(**_optional("Plain text. By default, the bank's.", "Final exam"))
    instructions = fields.String(**_optional("Markdown. By default, the bank's."))
    room_code = fields.String(
        **_optional("Needed to start, unless it is empty. For instructors alone.", allow_none=True)
    )
    attempts = _number("At each variant of homework: 3 by default, and null for no limit.")
    variants = _number("Of each question of homework: 1 by default, and null for no limit.")
    hints = Flag(**_optional("Whether homework has hints, as it does by default."))
    late = list_of(LateStep, "Homework's late credit, in up to ten steps.", required=False)
    extra_credit = fields.List(
        fields.Integer(strict=True),
        **_optional("The pools, counted from 1, that add to the points and not to the total."),
    )
    release = fields.String(
        validate=validate.OneOf(["auto", "manual"]),
        **_optional("`auto`, the default, releases results when the last window closes."),
    )
    expected_students = _number("How many exam papers to draw ahead, where no roster says.")


class AssessmentChange(AssessmentRequest):
    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = False


class Assessment(AssessmentRequest):
    id = fields.String(**about("Random.", "9d41be77e3a1c08d625f0c2a"))
    created_at = fields.DateTime(**about("When it was set."))
    opens_at = fields.DateTime(**about("In UTC."))
    closes_at = fields.DateTime(**about("In UTC, for a student with no extra time."))
    questions = fields.Integer(**about("On each paper.", 12))
    out_of = fields.Float(**about("The points, without extra credit.", 12))
    needs_room_code = fields.Boolean(**about("Whether to ask the student for one.", False))
    released = fields.Boolean(**about("Whether the results are out.", False))
    last_closes_at = fields.DateTime(**_optional("With extra time. For instructors alone."))
    warnings = names(
        "Plain text, such as that an exam's keys can be computed at home. For instructors alone.",
        required=False,
    )


class AssessmentPage(_Page):
    items = list_of(Assessment, "In order of id.")


class AnnouncementRequest(Request):
    text = fields.String(**about("Markdown, of up to 2,000 characters.", "Ten minutes are left."))


class Announcement(AnnouncementRequest):
    id = fields.String(**about("Random."))
    created_at = fields.DateTime(**about("When it was made."))
    html = fields.String(**about("The text, as safe HTML."))


class AnnouncementPage(_Page):
    items = list_of(Announcement, "Oldest first.")


class AllowanceRequest(Request):
    opens = fields.String(**_optional(f"{_LOCAL} Null is the class's.", allow_none=True))
    closes = fields.String(**_optional(f"{_LOCAL} Null is the class's.", allow_none=True))
    extra_minutes = fields.Integer(
        strict=True, **_optional("Added to the time limit and to the close.", 15)
    )
    excused = Flag(**_optional("Leaves it out of their total.", False))


class AttendeeQuery(PageQuery):
    status = fields.String(validate=validate.OneOf(STATUSES), **_optional("Only those with it."))


class Attendee(Schema):
    learner = fields.String(**about("Your own id for the student.", "student-17"))
    name = fields.String(**about("From the roster. It may be empty."))
    status = fields.String(validate=validate.OneOf(STATUSES), **about("As it stands now."))
    sitting = fields.String(**about("Its id, once they have started.", allow_none=True))
    started_at = fields.DateTime(**about("Null until they start.", allow_none=True))
    saved_at = fields.DateTime(**about("When they last worked.", allow_none=True))
    finished_at = fields.DateTime(**about("When they pressed Finish.", allow_none=True))
    answered = fields.Integer(**about("Questions with at least one answer.", 7))
    unreadable = fields.Integer(**about("Parts whose saved answer cannot be read.", 0))
    points = fields.Float(
        **about("An exam's are null to `lms` keys until its release.", allow_none=True)
    )
    deadline = fields.DateTime(**_optional("For instructors alone.", allow_none=True))
    extra_percent = fields.Integer(**_optional("Their extra time. For instructors alone."))
    allowance = fields.Nested(AllowanceRequest, **_optional("For instructors alone."))


class AttendeePage(_Page):
    items = list_of(Attendee, "In order of `learner`.")
