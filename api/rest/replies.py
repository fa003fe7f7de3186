"""The shape of each reply, for the OpenAPI document."""

from typing import Any

from marshmallow import Schema, fields, validate


def _about(description: str, example: object = None, **options: Any) -> dict[str, Any]:
    """A field's options. It is always present unless it says `required=False`."""
    metadata = {"description": description} | ({} if example is None else {"example": example})
    return {"required": True, "metadata": metadata, **options}


def _list_of(schema: type[Schema], description: str, **options: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **_about(description, **options))


def _names(description: str, example: object = None, **options: Any) -> fields.List[str]:
    return fields.List(fields.String(), **_about(description, example, **options))


def _by_part(schema: type[Schema]) -> fields.Dict:
    return fields.Dict(values=fields.Nested(schema), **_about("By the name of each part."))


class Problem(Schema):
    type = fields.String(**_about("Always `about:blank`.", "about:blank"))
    title = fields.String(**_about("The name of the status.", "Unprocessable Entity"))
    status = fields.Integer(**_about("The HTTP status.", 422))
    detail = fields.String(**_about("The cause, as plain text.", "learner: Must not be blank."))
    errors = fields.Dict(
        values=fields.String(),
        **_about(
            "A plain-text message for each unreadable part, or for each bad field.",
            {"learner": "Must not be blank."},
            required=False,
        ),
    )


class Template(Schema):
    id = fields.String(**_about("Stable; use it to issue a variant.", "cnn.conv-layer"))
    title = fields.String(**_about("Plain text.", "Size and parameters of a convolutional layer"))
    topic = fields.String(**_about("The id up to its first dot.", "cnn"))
    outcomes = _names("The ids of the learning outcomes that it tests.")
    parameters = fields.Dict(
        values=fields.String(),
        **_about("In words, how each is drawn and what it may be pinned to.", {"stride": "1 to 3"}),
    )


class Option(Schema):
    label = fields.String(**_about("Send this to choose the option.", "vanishing"))
    text = fields.String(**_about("Markdown.", "It vanishes"))
    html = fields.String(**_about("The text, as inline HTML.", "It vanishes"))


class Part(Schema):
    name = fields.String(**_about("The answer goes under this name.", "output_size"))
    kind = fields.String(
        **_about(
            "One of integer, number, vector, matrix, expression, sequence, set, choice, "
            "multi-select, direction, conditions and span. A text box will do for any of them.",
            "integer",
        )
    )
    prompt = fields.String(**_about("Markdown.", "How wide is the output?"))
    html = fields.String(**_about("The prompt, as inline HTML.", "How wide is the output?"))
    instructions = fields.String(**_about("Plain text: what to type, and how precisely."))
    weight = fields.Float(**_about("Its share of the score, relative to the other parts.", 1))
    options = _list_of(Option, "What to choose from, in the order to show.", required=False)
    shape = fields.List(
        fields.Integer(), **_about("A length, or rows and columns.", [2, 3], required=False)
    )
    labels = _names("The names that the answer is made of.", required=False)
    variables = _names("The variables that an expression may use.", required=False)
    entries = _names("The names of the numbers that a construction asks for.", required=False)
    or_none = fields.Boolean(**_about("`none` may be sent for a construction.", required=False))
    tolerance = fields.Dict(
        values=fields.String(),
        **_about(
            "A number passes within `abs`, or within `rel` times the key. Empty if exact.",
            {"abs": "0.001"},
            required=False,
        ),
    )
    evaluated = fields.Boolean(**_about("Unfinished arithmetic is refused.", required=False))
    forbid = _names("Functions that the answer may not use.", required=False)


class Figure(Schema):
    alt = fields.String(**_about("Plain text with all that the picture shows."))
    svg = fields.String(**_about("The picture. The variant's `html` already includes it."))


class Attachment(Schema):
    name = fields.String(**_about("The file's name.", "points.csv"))
    media_type = fields.String(**_about("The file's type.", "text/csv"))
    url = fields.String(**_about("Download it from here, with your API key."))


class Variant(Schema):
    id = fields.String(
        **_about("Random; it says nothing of the question.", "5f0c2a9d41be77e3a1c08d62")
    )
    learner = fields.String(**_about("Your own id for the student.", "student-17"))
    max_attempts = fields.Integer(**_about("Null if unlimited.", 3, allow_none=True))
    closed = fields.Boolean(**_about("Whether the solution has been revealed.", False))
    created_at = fields.DateTime(**_about("When it was issued."))
    template = fields.String(**_about("The template's id.", "cnn.conv-layer"))
    title = fields.String(**_about("Plain text."))
    text = fields.String(**_about("The question, as Markdown with `$LaTeX$`."))
    html = fields.String(
        **_about("The question and its figures, as safe HTML. `/assets/question.css` styles it.")
    )
    figures = _list_of(Figure, "For clients that show `text` and not `html`.")
    attachments = _list_of(Attachment, "Data files that the student needs.")
    parts = _list_of(Part, "What to answer, in order.")


class Pool(Schema):
    title = fields.String(**_about("Plain text.", "Heuristic search"))
    templates = _names("What it draws from. A fixed question's id starts with `own.`.")
    pick = fields.Integer(**_about("How many questions each student gets.", 1))
    points = fields.Float(**_about("For each of them.", 2))


class Bank(Schema):
    id = fields.String(**_about("The name of its file.", "unit-6"))
    title = fields.String(**_about("Plain text.", "Unit 6"))
    instructions = fields.String(**_about("Markdown, for students. It may be empty."))
    questions = fields.Integer(**_about("How many each student gets.", 12))
    points = fields.Float(**_about("For all of them.", 12))
    hint_ladder = fields.List(
        fields.Integer(),
        **_about("The attempts that open each hint, and the solution.", [1, 2, 3, 4]),
    )
    outcomes = _names("The ids of the learning outcomes that its templates test.")
    pools = _list_of(Pool, "In order.")


class Question(Schema):
    points = fields.Float(**_about("Multiply a submission's `score` by this.", 2))
    variant = fields.Nested(Variant, required=True)


class Paper(Schema):
    bank = fields.String(**_about("The bank's id.", "unit-6"))
    points = fields.Float(**_about("For all the questions.", 12))
    questions = _list_of(Question, "In the order of the pools.")


class VariantKey(Schema):
    template = fields.String(**_about("The template's id.", "cnn.conv-layer"))
    title = fields.String(**_about("Plain text."))
    seed = fields.String(**_about("Digits, since JavaScript would round the number.", "7"))
    parameters = fields.Dict(**_about("As `pins`, these give the same keys.", {"kernel": 5}))
    text = fields.String(**_about("Markdown."))
    figures = fields.List(fields.Dict(), **_about("Each with its `kind`, `alt` and `data`."))
    attachments = fields.List(fields.Dict(), **_about("Each with `name`, `text`, `media_type`."))
    parts = fields.List(
        fields.Dict(),
        **_about(
            "Each with its `key`, an `answer` that earns full marks, and its named `mistakes`.",
            [{"name": "output_size", "key": {"kind": "integer", "value": "32"}, "answer": "32"}],
        ),
    )
    hints = _names("Markdown, gentlest first.")
    solution = fields.String(**_about("Markdown."))


class Verdict(Schema):
    status = fields.String(
        validate=validate.OneOf(["correct", "follow-through", "partial", "incorrect", "blank"]),
        **_about("`follow-through` is right given an earlier wrong answer.", "incorrect"),
    )
    score = fields.Float(**_about("From 0 to 1.", 0))
    feedback = fields.String(**_about("Markdown; may be empty.", "Each filter also has a bias."))
    feedback_html = fields.String(**_about("As inline HTML.", "Each filter also has a bias."))
    mistake = fields.String(**_about("The mistake that we recognised.", "no-bias", allow_none=True))


class Result(Schema):
    score = fields.Float(**_about("From 0 to 1: the weighted mean of the parts.", 0.5))
    parts = _by_part(Verdict)


class Submission(Result):
    id = fields.String(**_about("Unique to this submission.", "5f0c2a9d41be77e3a1c08d62-1"))
    attempt = fields.Integer(**_about("Counts from 1.", 1))
    attempts_left = fields.Integer(**_about("After it; null if unlimited.", 2, allow_none=True))
    answers = fields.Dict(values=fields.String(), **_about("As typed.", {"parameters": "1200"}))
    created_at = fields.DateTime(**_about("When it was graded."))


class Reading(Schema):
    mathml = fields.String(**_about("How it was read; null if it was not.", allow_none=True))
    latex = fields.String(**_about("The same, as LaTeX.", r"\frac{3}{4}", allow_none=True))
    message = fields.String(**_about("Plain text: why it is unreadable, or else empty.", ""))


class Preview(Schema):
    parts = _by_part(Reading)


class Solution(Schema):
    text = fields.String(**_about("The worked solution, as Markdown."))
    html = fields.String(**_about("The same, as safe HTML."))
    answers = fields.Dict(
        values=fields.String(), **_about("What earns full marks, by part.", {"output_size": "32"})
    )


class Rung(Schema):
    name = fields.String(**_about("question, narrowing, fragment or solution.", "question"))
    state = fields.String(
        validate=validate.OneOf(["locked", "open", "shown"]),
        **_about("An `open` rung may be asked for.", "shown"),
    )
    attempts_to_go = fields.Integer(**_about("Until it opens.", 0))
    text = fields.String(**_about("Markdown; null until it is shown.", allow_none=True))
    html = fields.String(**_about("The same, as safe HTML.", allow_none=True))


class Hints(Schema):
    rungs = _list_of(Rung, "Gentlest first. The last is the solution.")


class _Page(Schema):
    next = fields.String(**_about("Pass as `cursor` for more; null at the end.", allow_none=True))


class TemplatePage(_Page):
    items = _list_of(Template, "In order of id.")


class BankPage(_Page):
    items = _list_of(Bank, "In order of id.")


class SubmissionPage(_Page):
    items = _list_of(Submission, "Oldest first.")
