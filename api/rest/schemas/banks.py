"""Banks: their text, their pools, what they cover and what they issue."""

from marshmallow import Schema, fields, validate

from quizgen.export import FORMATS
from quizgen.export.job import PAPER_SIZES

from .common import (
    Page,
    Request,
    about,
    list_of,
    names,
    one_of,
    optional,
)
from .variants import Variant

_TOML = (
    "A `title`, and a `[[pool]]` for each group of questions. A pool holds `templates`, `outcomes` "
    "or `topics`; each student gets `pick` of them (1 by default), worth `points` each (1). `pins` "
    "fixes parameters. The manual's page on banks has the rest, and `GET /banks/unit-6/toml` is an "
    "example."
)
_EXAMPLE = """title = "Midterm"

[[pool]]
templates = ["cnn.conv-layer", "cnn.weight-sharing"]
pick = 1
points = 2
"""


class BankRequest(Request):
    toml = fields.String(**about(_TOML, _EXAMPLE))
    id = fields.String(**optional("By default, from its title.", "midterm"))


class BankChange(Request):
    toml = fields.String(**about(_TOML, _EXAMPLE))
    revision = fields.String(
        **optional("The one that you read. If the bank has changed since, 409.")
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
    status = one_of(
        ("sure", "chance", "missing"), "Whether every paper tests it, some do or none does."
    )
    chance = fields.Float(**about("That a given student's paper tests it.", 0.5))
    pools = fields.List(fields.Integer(), **about("Those that can test it, counting from 1."))


class BankCoverage(Schema):
    outcomes = list_of(CoveredOutcome, "All that some template tests, in teaching order.")


class ExportQuery(Request):
    format = one_of(FORMATS, "An LMS's own, or `pdf` or `html` for papers.", "moodle")
    variants = fields.Integer(
        load_default=20,
        validate=validate.Range(1),
        metadata={"description": "Of each template; or papers, for `pdf` and `html`."},
    )
    seed = fields.String(
        load_default=None, metadata={"description": "Digits, to repeat an export. Else random."}
    )
    paper = one_of(PAPER_SIZES, "The size of a page.", required=False, load_default=PAPER_SIZES[0])


class Pool(Schema):
    title = fields.String(**about("Plain text.", "Heuristic search"))
    templates = names("What it draws from. A fixed question's id starts with `own.`.")
    pick = fields.Integer(**about("How many questions each student gets.", 1))
    points = fields.Float(**about("For each of them.", 2))


class Bank(Schema):
    id = fields.String(**about("Its name in paths.", "unit-6"))
    origin = one_of(("built-in", "folder", "course"), "`folder` is the server's content folder.")
    published = fields.Boolean(**about("Whether the course's students can practise it."))
    title = fields.String(**about("Plain text.", "Unit 6"))
    instructions = fields.String(**about("Markdown, for students. It may be empty."))
    questions = fields.Integer(**about("How many each student gets.", 12))
    points = fields.Float(**about("For all of them.", 12))
    hint_ladder = fields.List(
        fields.Integer(),
        **about("The attempts that open each hint, and the solution.", [1, 2, 3, 4]),
    )
    outcomes = names("The ids of the learning outcomes that its templates test.")
    pools = list_of(Pool, "In order.")


class BankPage(Page):
    items = list_of(Bank, "In order of id.")


class Question(Schema):
    points = fields.Float(**about("Multiply a submission's `score` by this.", 2))
    variant = fields.Nested(Variant, required=True)


class Paper(Schema):
    bank = fields.String(**about("The bank's id.", "unit-6"))
    points = fields.Float(**about("For all the questions.", 12))
    questions = list_of(Question, "In the order of the pools.")
