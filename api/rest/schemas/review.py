"""Marked papers, and queries about them."""

from marshmallow import Schema, fields, validate

from quizgen.course.review.queue import MAX_LENGTH

from .common import (
    Page,
    PageQuery,
    Request,
    about,
    by_part,
    learner_name,
    list_of,
    one_of,
    optional,
    or_null,
    texts,
)
from .variants import VERDICTS, Reading, Variant, Verdict

WORDS = f"Plain text, of at most {MAX_LENGTH:,} characters."


class QueryRequest(Request):
    variant = fields.String(
        **about("The id of one of the sitting's variants.", "5f0c2a9d41be77e3a1c08d62")
    )
    part = fields.String(**about("The name of one of its parts.", "output_size"))
    text = fields.String(**about(WORDS, "The question does not say that both sides are padded."))


class ReplyRequest(Request):
    reply = fields.String(**optional(f"{WORDS} A query needs one.", "It says so.", load_default=""))


class QueueQuery(PageQuery):
    state = fields.String(
        **optional("Which items.", load_default="open", validate=validate.OneOf(["open", "closed"]))
    )


class Query(Schema):
    id = fields.String(**about("Use it to close the item."))
    variant = fields.String(**about("The variant's id."))
    part = fields.String(**about("The part's name.", "output_size"))
    kind = one_of(
        ("query", "unreadable"), "A student asked it, or an exam's answer was unreadable."
    )
    text = fields.String(**about("The student's words, or the answer that could not be read."))
    created_at = fields.DateTime(**about("When it was asked, or when the sitting ended."))
    reply = fields.String(**about("Plain text; empty if there is none."))
    closed_at = fields.DateTime(**or_null("Null while it waits."))
    closed_by = fields.String(**about("A name; empty while it waits."))


class QueueItem(Query):
    assessment = fields.String(**about("The assessment's id."))
    sitting = fields.String(**about("The sitting's id."))
    learner = learner_name()


class QueuePage(Page):
    items = list_of(QueueItem, "Oldest first.")


class MarkedVerdict(Verdict):
    status = one_of((*VERDICTS, "unreadable"), "As a submission's. Only an exam's is `unreadable`.")


class MarkedPart(Schema):
    answer = fields.String(**about("As typed; empty if there was none.", "32"))
    reading = fields.Nested(Reading, **or_null("Null if there was no answer."))
    verdict = fields.Nested(MarkedVerdict, **or_null("Null if withheld."))
    key = fields.String(**or_null("Text that earns full marks. Null if withheld.", "32"))


class MarkedStep(Schema):
    created_at = fields.DateTime(**about("When it was saved or submitted."))
    answers = texts("An exam's save has only the parts that it changed.")
    score = fields.Float(**or_null("Of an attempt at homework.", 0.5))
    credit = fields.Float(**about("Less than 1 if it was late.", 1))


class MarkedVariant(Schema):
    variant = fields.Nested(Variant, required=True)
    parts = by_part(MarkedPart)
    credit = fields.Float(**about("The late credit of these answers, from 0 to 1.", 1))
    solution = fields.String(**or_null("Markdown. Null if withheld."))
    solution_html = fields.String(**or_null("The same, as safe HTML."))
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
    points = fields.Float(**or_null("What counts. Null if withheld.", 2))
    out_of = fields.Float(**about("What it is worth.", 4))
    extra_credit = fields.Boolean(**about("Whether it is left out of the total.", False))
    variants = list_of(MarkedVariant, "Homework may have several, of which the best counts.")
    regrades = list_of(RegradeNote, "Those that moved or spared this mark, oldest first.")


class MarkedPaper(Schema):
    id = fields.String(**about("The sitting's id."))
    assessment = fields.String(**about("The assessment's id."))
    learner = learner_name()
    points = fields.Float(**or_null("Null if withheld.", 8))
    out_of = fields.Float(**about("The total.", 10))
    excused = fields.Boolean(**about("If so, the mark does not count.", False))
    questions = list_of(MarkedQuestion, "In order.")
