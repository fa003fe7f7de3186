"""A course's own banks, and what any bank covers."""

from marshmallow import Schema, fields, validate

from .replies import about, list_of
from .requests import Request

_TOML = "The bank, as a file of it would hold it."
_EXAMPLE = 'title = "Midterm"\n\n[[pool]]\ntemplates = ["cnn.conv-layer"]\n'


class NewBank(Request):
    toml = fields.String(**about(_TOML, _EXAMPLE))
    id = fields.String(**about("By default, from its title.", "midterm", required=False))


class BankChange(Request):
    toml = fields.String(**about(_TOML, _EXAMPLE))
    revision = fields.String(
        **about("The one that you read. If the bank has changed since, 409.", required=False)
    )


class PublishQuery(Request):
    despite_exams = fields.Boolean(
        load_default=False,
        metadata={"description": "Publish it even if an unreleased exam has its questions."},
    )


class BankText(Schema):
    id = fields.String(**about("The bank's id.", "midterm"))
    toml = fields.String(**about(_TOML, _EXAMPLE))
    revision = fields.String(**about("Changes whenever the text does."))


class BankPublication(Schema):
    id = fields.String(**about("The bank's id.", "midterm"))
    published = fields.Boolean(**about("Whether the course's students can now practise it."))


class CoveredOutcome(Schema):
    outcome = fields.String(**about("Its id.", "a-star"))
    title = fields.String(**about("Plain text.", "Trace A*"))
    topic = fields.String(**about("The topic that has most of its templates.", "search"))
    status = fields.String(
        **about("Whether every paper tests it, some do or none does."),
        validate=validate.OneOf(("sure", "chance", "missing")),
    )
    chance = fields.Float(**about("That a given student's paper tests it.", 0.5))
    pools = fields.List(fields.Integer(), **about("Those that can test it, counting from 1."))


class BankCoverage(Schema):
    outcomes = list_of(CoveredOutcome, "All that some template tests, in teaching order.")
