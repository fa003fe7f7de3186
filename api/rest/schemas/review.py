"""Marked papers, queries and regrades."""

from typing import Any

from marshmallow import Schema, fields, validate

from quizgen.course.review.queue import MAX_LENGTH
from quizgen.course.review.remedies import KINDS

from . import replies
from .replies import about, by_part, list_of, names
from .requests import Flag, PageQuery, Request

_ID = "5f0c2a9d41be77e3a1c08d62"
_WORDS = f"Plain text, of at most {MAX_LENGTH:,} characters."


def _optional(description: str, example: object = None, **options: Any) -> dict[str, Any]:
    return about(description, example, required=False, **options)


def _or_null(description: str, example: object = None) -> dict[str, Any]:
    return about(description, example, allow_none=True)


class QueryRequest(Request):
    variant = fields.String(**about("The id of one of the sitting's variants.", _ID))
    part = fields.String(**about("The name of one of its parts.", "output_size"))
    text = fields.String(**about(_WORDS, "The question does not say that both sides are padded."))


class ReplyRequest(Request):
    reply = fields.String(
        **_optional(f"{_WORDS} A query needs one.", "It says so.", load_default="")
    )


class QueueQuery(PageQuery):
    state = fields.String(
        **_optional(
            "Which items.", load_default="open", validate=validate.OneOf(["open", "closed"])
        )
    )


class Query(Schema):
    id = fields.String(**about("Use it to close the item.", _ID))
    variant = fields.String(**about("The variant's id.", _ID))
    part = fields.String(**about("The part's name.", "output_size"))
    kind = fields.String(**about("`query` or `unreadable`.", "query"))
    text = fields.String(**about("The student's words, or the answer that could not be read."))
    created_at = fields.DateTime(**about("When it was asked, or when the sitting ended."))
    reply = fields.String(**about("Plain text; empty if there is none."))
    closed_at = fields.DateTime(**_or_null("Null while it waits."))
    closed_by = fields.String(**about("A name; empty while it waits."))


class QueueItem(Query):
    assessment = fields.String(**about("The assessment's id.", _ID))
    sitting = fields.String(**about("The sitting's id.", _ID))
    learner = fields.String(**about("Your own id for the student.", "student-17"))


class QueuePage(replies._Page):
    items = list_of(QueueItem, "Oldest first.")


class RemedyRequest(Request):
    kind = fields.String(**about("What to do.", "void", validate=validate.OneOf(KINDS)))
    template = fields.String(**_optional("The question's template.", "cnn.conv-layer"))
    part = fields.String(**_optional("Needed for `tolerance` and `accept`; optional for `void`."))
    abs = fields.String(**_optional("For `tolerance`: an amount, such as `0.05`."))
    rel = fields.String(**_optional("For `tolerance`: a share of the key, such as `2%`."))
    mistake = fields.String(**_optional("For `accept`: the name of a mistake."))
    answer = fields.String(**_optional("For `accept`: an answer, as a student would type it."))
    option = fields.String(**_optional("For `accept`: a label that is right, ticked or not."))
    percent = fields.Integer(strict=True, **_optional("For `accept`: of the marks; else 100."))
    variant = fields.String(
        **_optional("For `override`: whose mark. For `accept`: only with this variant's numbers.")
    )
    points = fields.Float(**_optional("For `override`. Null lifts it.", allow_none=True))
    correction = fields.String(**_optional("For `withdraw`: the id of a standing correction."))


class RegradeRequest(RemedyRequest):
    fingerprint = fields.String(**about("As the preview gave it.", "0" * 32))
    reason = fields.String(**about(f"{_WORDS} Students will read it.", "The figure was missing."))
    lower = Flag(**_optional("Let marks fall. By default, none does.", load_default=False))
    closing = fields.String(
        **_optional("An item of the queue, to close with the reason.", load_default="")
    )


class MarkMoved(Schema):
    learner = fields.String(**about("Your own id for the student.", "student-17"))
    sitting = fields.String(**about("The sitting's id.", _ID))
    number = fields.Integer(**about("The question's place on the paper.", 1))
    before = fields.Float(**about("Points for the question.", 2))
    earned = fields.Float(**about("What the answers now earn.", 4))
    after = fields.Float(**about("What counts. In a preview, as it would without `lower`.", 4))


class RegradePreview(Schema):
    summary = fields.String(**about("Plain text."))
    fingerprint = fields.String(**about("Send it with the same remedy to apply this.", "0" * 32))
    changes = list_of(MarkMoved, "Losses first.")
    unchanged = fields.Integer(**about("How many marks stay the same.", 120))
    warnings = names("Plain text.")


class Regrade(Schema):
    id = fields.String(**about("Random.", _ID))
    number = fields.Integer(**about("Its place in the log, from 1.", 1))
    created_at = fields.DateTime(**about("When it was applied."))
    actor_id = fields.String(**about("The id of the member of staff, or of the API key.", _ID))
    actor_name = fields.String(**about("Their name at the time.", "Instructor"))
    summary = fields.String(**about("Plain text."))
    reason = fields.String(**about("Plain text."))
    gained = fields.Integer(**about("How many marks rose.", 31))
    lost = fields.Integer(**about("How many fell.", 0))
    spared = fields.Integer(**about("How many would have fallen, and were kept.", 2))
    remedy = fields.Dict(**about("As asked, with the id of any `correction` that it left."))


class RegradeEntry(Regrade):
    changes = list_of(MarkMoved, "Each mark that moved or was spared.")


class RegradeOutcome(Schema):
    regrade = fields.Nested(Regrade, **_or_null("Null if there was nothing left to change."))


class RegradePage(replies._Page):
    items = list_of(Regrade, "Oldest first.")


class CorrectionPage(replies._Page):
    items = fields.List(
        fields.Dict(), **about("Each with its `id`, `kind`, `template`, `part` and `summary`.")
    )


class MarkedPart(Schema):
    answer = fields.String(**about("As typed; empty if there was none.", "32"))
    reading = fields.Nested(replies.Reading, **_or_null("Null if there was no answer."))
    verdict = fields.Dict(
        **_or_null("As a submission's, or with the status `unreadable`. Null if withheld.")
    )
    key = fields.String(**_or_null("Text that earns full marks. Null if withheld.", "32"))


class MarkedStep(Schema):
    created_at = fields.DateTime(**about("When it was saved or submitted."))
    answers = fields.Dict(**about("An exam's save has only the parts that it changed."))
    score = fields.Float(**_or_null("Of an attempt at homework.", 0.5))
    credit = fields.Float(**about("Less than 1 if it was late.", 1))


class MarkedVariant(Schema):
    variant = fields.Nested(replies.Variant, required=True)
    parts = by_part(MarkedPart)
    credit = fields.Float(**about("The late credit of these answers, from 0 to 1.", 1))
    solution = fields.String(**_or_null("Markdown. Null if withheld."))
    solution_html = fields.String(**_or_null("The same, as safe HTML."))
    history = list_of(MarkedStep, "Oldest first.")
    queries = list_of(Query, "Oldest first.")


class RegradeNote(Schema):
    created_at = fields.DateTime(**about("When it was applied."))
    summary = fields.String(**about("Plain text."))
    reason = fields.String(**about("Plain text."))
    before = fields.Float(**about("Points for the question.", 2))
    after = fields.Float(**about("Points for the question.", 4))


class MarkedQuestion(Schema):
    number = fields.Integer(**about("Its place on the paper.", 1))
    points = fields.Float(**_or_null("What counts. Null if withheld.", 2))
    out_of = fields.Float(**about("What it is worth.", 4))
    extra_credit = fields.Boolean(**about("Whether it is left out of the total.", False))
    variants = list_of(MarkedVariant, "Homework may have several, of which the best counts.")
    regrades = list_of(RegradeNote, "Those that moved or spared this mark, oldest first.")


class MarkedPaper(Schema):
    id = fields.String(**about("The sitting's id.", _ID))
    assessment = fields.String(**about("The assessment's id.", _ID))
    learner = fields.String(**about("Your own id for the student.", "student-17"))
    points = fields.Float(**_or_null("Null if withheld.", 8))
    out_of = fields.Float(**about("The total.", 10))
    excused = fields.Boolean(**about("If so, the mark does not count.", False))
    questions = list_of(MarkedQuestion, "In order.")
