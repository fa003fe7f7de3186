"""Links that open the pages for one student."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from quizgen.course.lti.entering import MOST_MINUTES, USUAL_MINUTES

from .common import (
    LearnerRequest,
    about,
)

TARGETS = ("template", "bank", "lesson", "assessment")


def _target(what: str) -> fields.String:
    return fields.String(
        validate=validate.Length(1, 200), metadata={"description": f"Go straight to this {what}."}
    )


class EntryLinkRequest(LearnerRequest):
    template = _target("exercise")
    bank = _target("practice bank")
    lesson = _target("lesson, such as `oja`")
    assessment = _target("homework or exam")
    minutes = fields.Integer(
        strict=True,
        load_default=USUAL_MINUTES,
        validate=validate.Range(1, MOST_MINUTES),
        metadata={"description": "How long the link waits to be opened."},
    )
    frame_origin = fields.String(
        load_default=None,
        metadata={"description": "Your site, like https://lms.example.edu, to show it in a frame."},
    )

    @validates_schema
    def _one_target(self, given: dict[str, Any], **_: Any) -> None:
        if len(named := [name for name in TARGETS if name in given]) > 1:
            raise ValidationError(f"A link leads to one thing, and {named[0]} is given.", named[1])


class EntryLink(Schema):
    url = fields.String(required=True, metadata={"description": "It works once."})
    expires_at = fields.DateTime(**about("If it has not been opened by then."))
