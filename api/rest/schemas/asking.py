"""Asking for a variant, and answering one."""

from typing import Any

from marshmallow import ValidationError, fields, validate

from quizgen.errors import quoted
from quizgen.ladder import USUAL_LADDER, Ladder, read_ladder

from .common import (
    Flag,
    LearnerRequest,
    Request,
)

MAX_ATTEMPTS = 1_000_000


class _Answers(fields.Field[dict[str, str]]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, str]:
        if not isinstance(value, dict):
            raise ValidationError("Must be an object that maps each part's name to its answer.")
        if errors := {
            name: [f"The answer to {quoted(name)} must be a string, as the student typed it."]
            for name, answer in value.items()
            if isinstance(answer, bool) or not isinstance(answer, str | int | float)
        }:
            raise ValidationError(errors)
        return {name: str(answer) for name, answer in value.items()}


class _Ladder(fields.Field[Ladder]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Ladder:
        try:
            return read_ladder(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


def _seed(**options: Any) -> fields.Raw:
    # The engine checks it, so that REST, Python and the command line refuse the same seeds.
    return fields.Raw(
        metadata={
            "description": "A whole number of up to 80 digits, or those digits as a string. The "
            "same template, seed and pins give the same variant. Keep it from the student.",
            "type": ["integer", "string"],
            "minimum": 0,
            "pattern": "^[0-9]{1,80}$",
            "example": 7,
        },
        **options,
    )


class _Drawing(Request):
    template = fields.String(
        required=True,
        metadata={"description": "An id from `GET /templates`.", "example": "cnn.conv-layer"},
    )
    pins = fields.Dict(
        allow_none=True,
        metadata={
            "description": "Values for some of the template's parameters; the rest are drawn. "
            'Numbers are read as decimals, and `"1/3"` is exact.',
            "example": {
                "size": 64,
                "kernel": 5,
                "padding": 2,
                "stride": 2,
                "channels": 3,
                "filters": 16,
            },
        },
    )
    evaluated = Flag(
        metadata={
            "description": "Refuse unfinished arithmetic, such as `0.6^25`, in numeric answers.",
            "example": False,
        }
    )


class AnswersRequest(Request):
    answers = _Answers(
        required=True,
        metadata={
            "description": "Each part's name, and what the student typed: at most 2,000 "
            "characters. A JSON number is read as its text. For a part with `options`, send the "
            "labels, separated by commas, or `none`. A missing or empty answer is blank.",
            "type": "object",
            "additionalProperties": {"type": ["string", "number"]},
            "example": {"output_size": "32", "parameters": "1200"},
        },
    )


class PaperRequest(LearnerRequest):
    seed = _seed(allow_none=True)
    max_attempts = fields.Integer(
        strict=True,
        allow_none=True,
        validate=validate.Range(1, MAX_ATTEMPTS),
        metadata={"description": "Unlimited by default.", "example": 3},
    )


class IssueRequest(PaperRequest, _Drawing):
    hint_ladder = _Ladder(
        metadata={
            "description": "The attempts after which each of the three hints opens, and then the "
            f"solution. By default, {list(USUAL_LADDER)}.",
            "type": "array",
            "items": {"type": "integer", "minimum": 0},
            "example": [1, 2, 3, 4],
        }
    )


class GradeRequest(_Drawing, AnswersRequest):
    seed = _seed(required=True)
