"""A variant as its student sees it, with its verdicts, hints and solution."""

from marshmallow import Schema, fields

from .common import (
    Page,
    about,
    by_part,
    learner_name,
    list_of,
    names,
    one_of,
    optional,
    or_null,
    texts,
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
    or_none = fields.Boolean(**optional("`none` may be sent for a construction."))
    tolerance = texts(
        "A number passes within `abs`, or within `rel` times the key. Empty if exact.",
        {"abs": "0.001"},
        required=False,
    )
    evaluated = fields.Boolean(**optional("Unfinished arithmetic is refused."))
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
    learner = learner_name()
    max_attempts = fields.Integer(**or_null("Null if unlimited.", 3))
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


VERDICTS = ("correct", "follow-through", "partial", "incorrect", "blank")


class Verdict(Schema):
    status = one_of(
        VERDICTS, "`follow-through` is right given an earlier wrong answer.", "incorrect"
    )
    score = fields.Float(**about("From 0 to 1.", 0))
    feedback = fields.String(**about("Markdown; may be empty.", "Each filter also has a bias."))
    feedback_html = fields.String(**about("As inline HTML.", "Each filter also has a bias."))
    mistake = fields.String(**or_null("The mistake that we recognised.", "no-bias"))


class Result(Schema):
    score = fields.Float(**about("From 0 to 1: the weighted mean of the parts.", 0.5))
    parts = by_part(Verdict)


class Submission(Result):
    id = fields.String(**about("Unique to this submission.", "5f0c2a9d41be77e3a1c08d62-1"))
    attempt = fields.Integer(**about("Counts from 1.", 1))
    attempts_left = fields.Integer(**or_null("After it; null if unlimited.", 2))
    answers = texts("As typed.", {"parameters": "1200"})
    created_at = fields.DateTime(**about("When it was graded."))


class Reading(Schema):
    mathml = fields.String(**or_null("How it was read; null if it was not."))
    latex = fields.String(**about("The same, as LaTeX.", r"\frac{3}{4}", allow_none=True))
    message = fields.String(**about("Plain text: why it is unreadable, or else empty.", ""))


class Preview(Schema):
    parts = by_part(Reading)


class Solution(Schema):
    text = fields.String(**about("The worked solution, as Markdown."))
    html = fields.String(**about("The same, as safe HTML."))
    answers = texts("What earns full marks, by part.", {"output_size": "32"})


class Rung(Schema):
    name = one_of(("question", "narrowing", "fragment", "solution"), "Which rung it is.")
    state = one_of(["locked", "open", "shown"], "An `open` rung may be asked for.", "shown")
    attempts_to_go = fields.Integer(**about("Until it opens.", 0))
    text = fields.String(**or_null("Markdown; null until it is shown."))
    html = fields.String(**or_null("The same, as safe HTML."))


class Hints(Schema):
    rungs = list_of(Rung, "Gentlest first. The last is the solution.")


class SubmissionPage(Page):
    items = list_of(Submission, "Oldest first.")
