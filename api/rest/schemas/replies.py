"""The shape of each reply, for the OpenAPI document."""

from typing import Any

from marshmallow import Schema, fields, validate


def about(description: str, example: object = None, **options: Any) -> dict[str, Any]:
    """A field's options. It is always present unless it says `required=False`."""
    metadata = {"description": description} | ({} if example is None else {"example": example})
    return {"required": True, "metadata": metadata, **options}


def list_of(schema: type[Schema], description: str, **options: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **about(description, **options))


def names(description: str, example: object = None, **options: Any) -> fields.List[str]:
    return fields.List(fields.String(), **about(description, example, **options))


def by_part(schema: type[Schema]) -> fields.Dict:
    return fields.Dict(values=fields.Nested(schema), **about("By the name of each part."))


class Problem(Schema):
    type = fields.String(**about("Always `about:blank`.", "about:blank"))
    title = fields.String(**about("The name of the status.", "Unprocessable Entity"))
    status = fields.Integer(**about("The HTTP status.", 422))
    detail = fields.String(**about("The cause, as plain text.", "learner: Must not be blank."))
    errors = fields.Dict(
        values=fields.String(),
        **about(
            "A plain-text message for each unreadable part, or for each bad field.",
            {"learner": "Must not be blank."},
            required=False,
        ),
    )


class Template(Schema):
    id = fields.String(**about("Stable; use it to issue a variant.", "cnn.conv-layer"))
    title = fields.String(**about("Plain text.", "Size and parameters of a convolutional layer"))
    topic = fields.String(**about("The id up to its first dot.", "cnn"))
    outcomes = names("The ids of the learning outcomes that it tests.")
    parameters = fields.Dict(
        values=fields.String(),
        **about("In words, how each is drawn and what it may be pinned to.", {"stride": "1 to 3"}),
    )


class Option(Schema):
    label = fields.String(**about("Send this to choose the option.", "vanishing"))
    text = fields.String(**about("Markdown.", "It vanishes"))
    html = fields.String(**about("The text, as inline HTML.", "It vanishes"))


class Part(Schema):
    name = fields.String(**about("The answer goes under this name.", "output_size"))
    kind = fields.String(
        **about(
            "One of integer, number, vector, matrix, expression, sequence, set, choice, "
            "multi-select, direction, conditions and span. A text box will do for any of them.",
            "integer",
        )
    )
    prompt = fields.String(**about("Markdown.", "How wide is the output?"))
    html = fields.String(**about("The prompt, as inline HTML.", "How wide is the output?"))
    instructions = fields.String(**about("Plain text: what to type, and how precisely."))
    weight = fields.Float(**about("Its share of the score, relative to the other parts.", 1))
    options = list_of(Option, "What to choose from, in the order to show.", required=False)
    shape = fields.List(
        fields.Integer(), **about("A length, or rows and columns.", [2, 3], required=False)
    )
    labels = names("The names that the answer is made of.", required=False)
    variables = names("The variables that an expression may use.", required=False)
    entries = names("The names of the numbers that a construction asks for.", required=False)
    or_none = fields.Boolean(**about("`none` may be sent for a construction.", required=False))
    tolerance = fields.Dict(
        values=fields.String(),
        **about(
            "A number passes within `abs`, or within `rel` times the key. Empty if exact.",
            {"abs": "0.001"},
            required=False,
        ),
    )
    evaluated = fields.Boolean(**about("Unfinished arithmetic is refused.", required=False))
    forbid = names("Functions that the answer may not use.", required=False)


class Figure(Schema):
    alt = fields.String(**about("Plain text with all that the picture shows."))
    svg = fields.String(**about("The picture. The variant's `html` already includes it."))


class Attachment(Schema):
    name = fields.String(**about("The file's name.", "points.csv"))
    media_type = fields.String(**about("The file's type.", "text/csv"))
    url = fields.String(**about("Download it from here, with your API key."))


class Variant(Schema):
    id = fields.String(
        **about("Random; it says nothing of the question.", "5f0c2a9d41be77e3a1c08d62")
    )
    learner = fields.String(**about("Your own id for the student.", "student-17"))
    max_attempts = fields.Integer(**about("Null if unlimited.", 3, allow_none=True))
    closed = fields.Boolean(**about("Whether the solution has been revealed.", False))
    created_at = fields.DateTime(**about("When it was issued."))
    template = fields.String(**about("The template's id.", "cnn.conv-layer"))
    title = fields.String(**about("Plain text."))
    text = fields.String(**about("The question, as Markdown with `$LaTeX$`."))
    html = fields.String(
        **about("The question and its figures, as safe HTML. `/assets/question.css` styles it.")
    )
    figures = list_of(Figure, "For clients that show `text` and not `html`.")
    attachments = list_of(Attachment, "Data files that the student needs.")
    parts = list_of(Part, "What to answer, in order.")


class Pool(Schema):
    title = fields.String(**about("Plain text.", "Heuristic search"))
    templates = names("What it draws from. A fixed question's id starts with `own.`.")
    pick = fields.Integer(**about("How many questions each student gets.", 1))
    points = fields.Float(**about("For each of them.", 2))


class Bank(Schema):
    id = fields.String(**about("Its name in paths.", "unit-6"))
    origin = fields.String(**about("`built-in`, the content `folder` or the `course`.", "built-in"))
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


class Question(Schema):
    points = fields.Float(**about("Multiply a submission's `score` by this.", 2))
    variant = fields.Nested(Variant, required=True)


class Paper(Schema):
    bank = fields.String(**about("The bank's id.", "unit-6"))
    points = fields.Float(**about("For all the questions.", 12))
    questions = list_of(Question, "In the order of the pools.")


class VariantKey(Schema):
    template = fields.String(**about("The template's id.", "cnn.conv-layer"))
    title = fields.String(**about("Plain text."))
    seed = fields.String(**about("Digits, since JavaScript would round the number.", "7"))
    parameters = fields.Dict(**about("As `pins`, these give the same keys.", {"kernel": 5}))
    text = fields.String(**about("Markdown."))
    figures = fields.List(fields.Dict(), **about("Each with its `kind`, `alt` and `data`."))
    attachments = fields.List(fields.Dict(), **about("Each with `name`, `text`, `media_type`."))
    parts = fields.List(
        fields.Dict(),
        **about(
            "Each with its `key`, an `answer` that earns full marks, and its named `mistakes`.",
            [{"name": "output_size", "key": {"kind": "integer", "value": "32"}, "answer": "32"}],
        ),
    )
    hints = names("Markdown, gentlest first.")
    solution = fields.String(**about("Markdown."))


class Verdict(Schema):
    status = fields.String(
        validate=validate.OneOf(["correct", "follow-through", "partial", "incorrect", "blank"]),
        **about("`follow-through` is right given an earlier wrong answer.", "incorrect"),
    )
    score = fields.Float(**about("From 0 to 1.", 0))
    feedback = fields.String(**about("Markdown; may be empty.", "Each filter also has a bias."))
    feedback_html = fields.String(**about("As inline HTML.", "Each filter also has a bias."))
    mistake = fields.String(**about("The mistake that we recognised.", "no-bias", allow_none=True))


class Result(Schema):
    score = fields.Float(**about("From 0 to 1: the weighted mean of the parts.", 0.5))
    parts = by_part(Verdict)


class Submission(Result):
    id = fields.String(**about("Unique to this submission.", "5f0c2a9d41be77e3a1c08d62-1"))
    attempt = fields.Integer(**about("Counts from 1.", 1))
    attempts_left = fields.Integer(**about("After it; null if unlimited.", 2, allow_none=True))
    answers = fields.Dict(values=fields.String(), **about("As typed.", {"parameters": "1200"}))
    created_at = fields.DateTime(**about("When it was graded."))


class Reading(Schema):
    mathml = fields.String(**about("How it was read; null if it was not.", allow_none=True))
    latex = fields.String(**about("The same, as LaTeX.", r"\frac{3}{4}", allow_none=True))
    message = fields.String(**about("Plain text: why it is unreadable, or else empty.", ""))


class Preview(Schema):
    parts = by_part(Reading)


class Solution(Schema):
    text = fields.String(**about("The worked solution, as Markdown."))
    html = fields.String(**about("The same, as safe HTML."))
    answers = fields.Dict(
        values=fields.String(), **about("What earns full marks, by part.", {"output_size": "32"})
    )


class Rung(Schema):
    name = fields.String(**about("question, narrowing, fragment or solution.", "question"))
    state = fields.String(
        validate=validate.OneOf(["locked", "open", "shown"]),
        **about("An `open` rung may be asked for.", "shown"),
    )
    attempts_to_go = fields.Integer(**about("Until it opens.", 0))
    text = fields.String(**about("Markdown; null until it is shown.", allow_none=True))
    html = fields.String(**about("The same, as safe HTML.", allow_none=True))


class Hints(Schema):
    rungs = list_of(Rung, "Gentlest first. The last is the solution.")


class _Page(Schema):
    next = fields.String(**about("Pass as `cursor` for more; null at the end.", allow_none=True))


class TemplatePage(_Page):
    items = list_of(Template, "In order of id.")


class BankPage(_Page):
    items = list_of(Bank, "In order of id.")


class SubmissionPage(_Page):
    items = list_of(Submission, "Oldest first.")
