"""What the calls about one student's sitting take and give."""

from typing import Any

from marshmallow import Schema, fields, validate

from .asking import AnswersRequest
from .assessments import Announcement
from .common import (
    KINDS,
    Identifier,
    LearnerRequest,
    about,
    learner_name,
    list_of,
    one_of,
    optional,
    or_null,
    texts,
)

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
        "answers": texts("An exam's saved answers, by part.", **options),
        "revision": fields.Integer(**about("The stored one.", 1, allow_none=True, **options)),
        "errors": texts("Why a part is unreadable, as plain text.", **options),
    }


class SavedAnswers(Schema):
    class Meta:
        include = _saved()

    saved = fields.Boolean(
        **about("False if this revision or a later one was stored already, as on a retry.", True)
    )


class SittingVariant(Schema):
    class Meta:
        include = _saved(required=False)

    id = fields.String(**about("For `GET /variants/{variant_id}`."))
    number = fields.Integer(**about("Its place on the paper, from 1.", 1))
    points = fields.Float(**about("What it is worth.", 2))
    extra_credit = fields.Boolean(**about("Whether it is left out of the total.", False))
    draw = fields.Integer(**optional("Homework's: 1, or more for a fresh variant."))
    earned = fields.Float(**optional("Homework's: the best of this question."))


class Sitting(Schema):
    id = fields.String(**about("Random.", "c08d625f0c2a9d41be77e3a1"))
    assessment = fields.String(**about("Its id."))
    kind = one_of(KINDS, "The assessment's.")
    learner = learner_name()
    status = one_of(
        ["in-progress", "finished", "timed-out", "set-aside"],
        "`set-aside` once the student has been given a fresh paper.",
        "in-progress",
    )
    now = fields.DateTime(**about("By the server's clock. Count down from this."))
    started_at = fields.DateTime(**about("In UTC."))
    due_at = fields.DateTime(**about("Homework after this earns late credit."))
    deadline = fields.DateTime(**about("Nothing is taken after this. The staff can move it."))
    finished_at = fields.DateTime(**or_null("When Finish was pressed."))
    variants = list_of(SittingVariant, "One for each question, in order.")
    announcements = list_of(Announcement, "Oldest first.")
