"""What the calls about one student's sitting take and give."""

from typing import Any

from marshmallow import Schema, fields, validate

from .assessments import Announcement
from .replies import about, list_of
from .requests import AnswersRequest, Identifier, LearnerRequest

MAX_REVISION = 2**53 - 1


class StartRequest(LearnerRequest):
    room_code = Identifier(
        **about("As the student typed it, if there is one.", required=False, allow_none=True)
    )


class SaveRequest(AnswersRequest):
    revision = fields.Integer(
        strict=True,
        validate=validate.Range(0, MAX_REVISION),
        **about(
            "A number that rises with each save of this variant. A save whose number is no "
            "higher than the stored one changes nothing.",
            1,
            required=False,
            allow_none=True,
        ),
    )


def _saved(**options: Any) -> dict[str, fields.Field[Any]]:
    return {
        "answers": fields.Dict(
            values=fields.String(), **about("An exam's saved answers, by part.", **options)
        ),
        "revision": fields.Integer(**about("The stored one.", 1, allow_none=True, **options)),
        "errors": fields.Dict(
            values=fields.String(), **about("Why a part is unreadable, as plain text.", **options)
        ),
    }


class SavedAnswers(Schema):
    class Meta:
        include = _saved()

    saved = fields.Boolean(**about("False if it was stale, and so changed nothing.", True))


class SittingVariant(Schema):
    class Meta:
        include = _saved(required=False)

    id = fields.String(**about("For `GET /variants/{variant_id}`."))
    number = fields.Integer(**about("Its place on the paper, from 1.", 1))
    points = fields.Float(**about("What it is worth.", 2))
    extra_credit = fields.Boolean(**about("Whether it is left out of the total.", False))
    draw = fields.Integer(**about("Homework's: 1, or more for a fresh variant.", required=False))
    earned = fields.Float(**about("Homework's: the best of this question.", required=False))


class Sitting(Schema):
    id = fields.String(**about("Random.", "c08d625f0c2a9d41be77e3a1"))
    assessment = fields.String(**about("Its id."))
    kind = fields.String(**about("`exam` or `homework`.", "exam"))
    learner = fields.String(**about("Your own id for the student.", "student-17"))
    status = fields.String(
        validate=validate.OneOf(["in-progress", "finished", "timed-out", "set-aside"]),
        **about("`set-aside` once the student has been given a fresh paper.", "in-progress"),
    )
    now = fields.DateTime(**about("By the server's clock. Count down from this."))
    started_at = fields.DateTime(**about("In UTC."))
    due_at = fields.DateTime(**about("Homework after this earns late credit."))
    deadline = fields.DateTime(**about("Nothing is taken after this. The staff can move it."))
    finished_at = fields.DateTime(**about("When Finish was pressed.", allow_none=True))
    variants = list_of(SittingVariant, "One for each question, in order.")
    announcements = list_of(Announcement, "Oldest first.")
