"""What the calls about homework and exams take and give."""

from typing import Any

from marshmallow import Schema, fields

from quizgen.course.assessing.describing import PRIVATE
from quizgen.course.assessing.watching import STATUSES

from .common import (
    KINDS,
    Flag,
    Page,
    PageQuery,
    Request,
    about,
    learner_name,
    list_of,
    names,
    one_of,
    optional,
    or_null,
)

_LOCAL = "An ISO 8601 local time in the assessment's `timezone`, or a time with an offset."


def _number(description: str, example: int | None = None) -> fields.Integer:
    return fields.Integer(strict=True, **optional(description, example, allow_none=True))


class LateStep(Schema):
    until = fields.String(**about(_LOCAL, "2027-12-19T09:00"))
    percent = fields.Integer(strict=True, **about("What work before then earns, 1 to 100.", 80))


class AssessmentRequest(Request):
    kind = one_of(KINDS, "Homework gives verdicts at once, and an exam none until release.", "exam")
    bank = fields.String(**about("An id from `GET /banks`. A copy of it is kept.", "unit-6"))
    opens = fields.String(**about(_LOCAL, "2027-12-17T09:00"))
    closes = fields.String(**about(_LOCAL, "2027-12-18T09:00"))
    timezone = fields.String(**about("An IANA time zone.", "America/Edmonton"))
    minutes = _number("The time limit. By default there is none.", 120)
    title = fields.String(**optional("Plain text. By default, the bank's.", "Final exam"))
    instructions = fields.String(**optional("Markdown. By default, the bank's."))
    room_code = fields.String(
        **optional("Needed to start, unless it is empty. For instructors alone.", allow_none=True)
    )
    attempts = _number("At each variant of homework: 3 by default, and null for no limit.")
    variants = _number("Of each question of homework: 1 by default, and null for no limit.")
    hints = Flag(**optional("Whether homework has hints, as it does by default."))
    late = list_of(LateStep, "Homework's late credit, in up to ten steps.", required=False)
    extra_credit = fields.List(
        fields.Integer(strict=True),
        **optional("The pools, counted from 1, that add to the points and not to the total."),
    )
    release = one_of(
        ["auto", "manual"],
        "`auto`, the default, releases results when the last window closes.",
        required=False,
    )
    expected_students = _number(
        "How many exam papers to draw ahead, where no roster says. With neither, a large class "
        "waits at Start."
    )


class AssessmentChange(AssessmentRequest):
    shorten = Flag(
        **optional("Confirms taking time from those who are working. A sitting may end at once.")
    )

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
    last_closes_at = fields.DateTime(**optional("With extra time. For instructors alone."))
    warnings = names(
        "Plain text, such as that an exam's keys can be computed at home. For instructors alone.",
        required=False,
    )

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = field_name not in PRIVATE


class AssessmentPage(Page):
    items = list_of(Assessment, "Oldest first.")


class AnnouncementRequest(Request):
    text = fields.String(**about("Markdown, of up to 2,000 characters.", "Ten minutes are left."))


class Announcement(AnnouncementRequest):
    id = fields.String(**about("Random."))
    created_at = fields.DateTime(**about("When it was made."))
    html = fields.String(**about("The text, as safe HTML."))


class AnnouncementPage(Page):
    items = list_of(Announcement, "Oldest first.")


class AllowanceRequest(Request):
    opens = fields.String(**optional(f"{_LOCAL} Null is the class's.", allow_none=True))
    closes = fields.String(**optional(f"{_LOCAL} Null is the class's.", allow_none=True))
    extra_minutes = fields.Integer(
        strict=True, **optional("Added to the time limit and to the close.", 15)
    )
    excused = Flag(**optional("Leaves it out of their total.", False))


class AttendeeQuery(PageQuery):
    status = one_of(STATUSES, "Only those with it.", required=False)


class Attendee(Schema):
    learner = learner_name()
    name = fields.String(**about("From the roster. It may be empty."))
    status = one_of(STATUSES, "As it stands now.")
    sitting = fields.String(**or_null("Its id, once they have started."))
    started_at = fields.DateTime(**or_null("Null until they start."))
    saved_at = fields.DateTime(**or_null("When they last worked."))
    finished_at = fields.DateTime(**or_null("When they pressed Finish."))
    answered = fields.Integer(**about("Questions with at least one answer.", 7))
    unreadable = fields.Integer(**about("Parts whose saved answer cannot be read.", 0))
    points = fields.Float(**or_null("An exam's are null to `lms` keys until its release."))
    out_of = fields.Float(**about("Without extra credit.", 12))
    deadline = fields.DateTime(**optional("For instructors alone.", allow_none=True))
    extra_percent = fields.Integer(**optional("Their extra time. For instructors alone."))
    allowance = fields.Nested(AllowanceRequest, **optional("For instructors alone."))


class AttendeePage(Page):
    items = list_of(Attendee, "In order of `learner`.")
