"""Regrades, and the corrections that they leave."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from quizgen.course.review.remedies import KINDS, STANDING

from .common import (
    Flag,
    Page,
    Request,
    about,
    learner_name,
    list_of,
    names,
    one_of,
    optional,
    or_null,
)
from .review import WORDS


class RemedyRequest(Request):
    kind = one_of(
        KINDS,
        "`void` gives everyone full marks; `tolerance` widens one; `accept` takes another "
        "answer; `recompute` works the keys out again from a mended template; `override` sets one "
        "mark; `compensate` gives back a share of lost marks; `withdraw` undoes a correction.",
        "void",
    )
    template = fields.String(
        **optional(
            "The question's. Not needed with `variant`, or for `withdraw`.", "cnn.conv-layer"
        )
    )
    part = fields.String(**optional("Needed for `tolerance` and `accept`; optional for `void`."))
    abs = fields.String(**optional("For `tolerance`: an amount, such as `0.05`."))
    rel = fields.String(**optional("For `tolerance`: a share of the key, such as `2%`."))
    mistake = fields.String(**optional("For `accept`: the name of a mistake."))
    answer = fields.String(**optional("For `accept`: an answer, as a student would type it."))
    option = fields.String(**optional("For `accept`: a label that is right, ticked or not."))
    percent = fields.Integer(
        strict=True,
        **optional("For `accept`: of the marks; else 100. For `compensate`: of lost marks."),
    )
    variant = fields.String(
        **optional("For `override`: whose mark. For `accept`: only with this variant's numbers.")
    )
    points = fields.Float(**optional("For `override`. Null lifts it.", allow_none=True))
    correction = fields.String(**optional("For `withdraw`: the id of a standing correction."))

    @validates_schema
    def _has_a_target(self, given: dict[str, Any], **_: Any) -> None:
        needed = {"override": "variant", "withdraw": "correction"}.get(given["kind"], "template")
        if not given.get(needed) and not (needed == "template" and given.get("variant")):
            raise ValidationError(f"Needed when `kind` is {given['kind']}.", needed)


class RegradeRequest(RemedyRequest):
    fingerprint = fields.String(**about("As the preview gave it.", "0" * 32))
    reason = fields.String(**about(f"{WORDS} Students will read it.", "The figure was missing."))
    lower = Flag(**optional("Let marks fall. By default, none does.", load_default=False))
    closing = fields.String(
        **optional("The `id` of a query, to close with `reason` as its reply.", load_default="")
    )


class MarkMoved(Schema):
    learner = learner_name()
    sitting = fields.String(**about("The sitting's id."))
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
    id = fields.String(**about("Random."))
    number = fields.Integer(**about("Its place in the log, from 1.", 1))
    created_at = fields.DateTime(**about("When it was applied."))
    actor_id = fields.String(**about("The id of the member of staff, or of the API key."))
    actor_name = fields.String(**about("Their name at the time.", "Instructor"))
    summary = fields.String(**about("Plain text."))
    reason = fields.String(**about("Plain text."))
    gained = fields.Integer(**about("How many marks rose.", 31))
    lost = fields.Integer(**about("How many fell.", 0))
    spared = fields.Integer(**about("How many would have fallen, and were kept.", 2))
    remedy = fields.Nested(
        RemedyRequest, **about("As asked, with the id of any `correction` that it left.")
    )


class RegradeEntry(Regrade):
    changes = list_of(MarkMoved, "Each mark that moved or was spared.")


class RegradeOutcome(Schema):
    regrade = fields.Nested(Regrade, **or_null("Null if there was nothing left to change."))


class RegradePage(Page):
    items = list_of(Regrade, "Oldest first.")


class Correction(Schema):
    id = fields.String(**about("Send it as `correction` to withdraw it."))
    kind = one_of(STANDING, "The remedy that left it.")
    template = fields.String(**about("The question's template.", "cnn.conv-layer"))
    part = fields.String(**about("Empty for a whole question.", "parameters"))
    summary = fields.String(**about("Plain text."))
    abs = fields.String(**optional("Of a `tolerance`."))
    rel = fields.String(**optional("Of a `tolerance`."))
    mistake = fields.String(**optional("The one that is accepted."))
    answer = fields.String(**optional("The one that is accepted."))
    option = fields.String(**optional("The one that is accepted."))
    percent = fields.Integer(**optional("Of the marks, for what is accepted; or of lost marks."))
    parameters = fields.Dict(**optional("If it is accepted only with these numbers."))


class CorrectionPage(Page):
    items = list_of(Correction, "In order of id.")
