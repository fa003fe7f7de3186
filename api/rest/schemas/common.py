"""The fields and schemas from which all the others are made."""

from collections.abc import Iterable
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validate

from quizgen.course.errors import Code
from quizgen.errors import suggest

MAX_PAGE_SIZE = 1000
KINDS = ("exam", "homework")
STANDINGS = ("active", "inactive", "guest")


def about(description: str, example: object = None, **options: Any) -> dict[str, Any]:
    """A field's options. It is always present unless it says `required=False`."""
    metadata = {"description": description} | ({} if example is None else {"example": example})
    return {"required": True, "metadata": metadata, **options}


def optional(description: str, example: object = None, **options: Any) -> dict[str, Any]:
    return about(description, example, required=False, **options)


def or_null(description: str, example: object = None) -> dict[str, Any]:
    return about(description, example, allow_none=True)


def one_of(
    choices: Iterable[str], description: str, example: object = None, **options: Any
) -> fields.String:
    return fields.String(validate=validate.OneOf(choices), **about(description, example, **options))


def list_of(schema: type[Schema], description: str, **options: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **about(description, **options))


def names(description: str, example: object = None, **options: Any) -> fields.List[str]:
    return fields.List(fields.String(), **about(description, example, **options))


def by_part(schema: type[Schema]) -> fields.Dict:
    return fields.Dict(values=fields.Nested(schema), **about("By the name of each part."))


def texts(description: str, example: object = None, **options: Any) -> fields.Dict:
    return fields.Dict(values=fields.String(), **about(description, example, **options))


def learner_name() -> fields.String:
    return fields.String(
        **about("Your own id for the student, or else the roster's.", "student-17")
    )


class Request(Schema):
    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """Say which field an unknown one may have meant."""
        assert isinstance(error.messages, dict)
        for name in [name for name in error.messages if name not in self.fields][:3]:
            error.messages[name] = [f"Unknown field. {suggest(name, self.fields)}"]


class Flag(fields.Boolean):
    """Only `true` or `false`, where marshmallow would take 1 or "yes"."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Identifier(fields.String):
    """Text, or a whole number as its digits, since many systems number their students."""

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        return super()._deserialize(str(value) if type(value) is int else value, *args, **options)


class LearnerRequest(Request):
    learner = Identifier(
        required=True,
        validate=[
            validate.Length(1, 200),
            validate.Regexp(r"\s*\S", error="Must not be blank."),
        ],
        metadata={"description": "Your own id for the student.", "example": "student-17"},
    )


class PageQuery(Request):
    cursor = fields.String(metadata={"description": "The `next` of the page before."})
    limit = fields.Integer(
        load_default=200,
        validate=validate.Range(1, MAX_PAGE_SIZE),
        metadata={"description": "The most items on a page."},
    )


class Page(Schema):
    next = fields.String(**about("Pass as `cursor` for more; null at the end.", allow_none=True))


class Problem(Schema):
    type = fields.String(**about("Always `about:blank`.", "about:blank"))
    title = fields.String(**about("The name of the status.", "Unprocessable Entity"))
    status = fields.Integer(**about("The HTTP status.", 422))
    detail = fields.String(**about("The cause, as plain text.", "learner: Must not be blank."))
    code = fields.String(
        **optional(
            f"Which 409 of a variant, an assessment or a sitting: {', '.join(get_args(Code))}."
        )
    )
    errors = fields.Dict(
        values=fields.String(),
        **about(
            "A plain-text message for each unreadable part, or for each bad field.",
            {"learner": "Must not be blank."},
            required=False,
        ),
    )
