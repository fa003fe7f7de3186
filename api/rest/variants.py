"""Issued variants, and what a student does with one."""

from functools import partial

from flask import Response
from flask_smorest import Blueprint

import quizgen
from quizgen.course import attempts
from quizgen.ladder import USUAL_LADDER
from quizgen.render.html import to_html

from ..downloads import download
from . import paging, present
from .catalog import DRAWING_REFUSALS, draw
from .operation import Call, Reply, operation
from .refusals import (
    NO_VARIANT,
    PAUSED,
)
from .schemas import variants as schemas
from .schemas.answer_keys import VariantKey
from .schemas.asking import AnswersRequest, IssueRequest
from .schemas.common import PageQuery

blueprint = Blueprint("variants", __name__)


@operation(
    blueprint,
    "POST /variants",
    {201: ("The student's view.", schemas.Variant), **DRAWING_REFUSALS, **PAUSED},
    body=IssueRequest,
)
def issue_variant(call: Call) -> Reply:
    """Issue a variant

    Draws a question and stores it whole. Leave out `seed` for a random one. The reply is safe to
    pass to the student: it holds no key, seed or solution.
    """
    variant = draw(call)
    # Rendered first, so that a variant that cannot be shown is not stored.
    shown = present.question(variant)
    asked = call.arguments
    terms = asked.get("max_attempts"), asked.get("hint_ladder", USUAL_LADDER)
    issued = attempts.issue(call.site.database, call.caller, asked["learner"], variant, *terms)
    return 201, present.issued_question(call.site, issued, shown)


@operation(
    blueprint,
    "GET /variants/<variant_id>",
    {200: ("The student's view.", schemas.Variant), **NO_VARIANT},
)
def get_variant(call: Call, variant_id: str) -> Reply:
    """Show a variant again

    It keeps the wording that it was issued with.
    """
    return 200, present.variant(
        call.site, attempts.find(call.site.database, call.caller, variant_id)
    )


@operation(
    blueprint,
    "GET /variants/<variant_id>/attachments/<path:name>",
    {200: ("The file.", "*/*"), 404: "This course has no such variant, or it has no such file."},
)
def download_attachment(call: Call, variant_id: str, name: str) -> Response:
    """Download an attachment

    The variant's `attachments` list these addresses.
    """
    return download(attempts.find(call.site.database, call.caller, variant_id).variant, name)


@operation(
    blueprint,
    "POST /variants/<variant_id>/preview",
    {200: ("A reading of each answer.", schemas.Preview), **NO_VARIANT, 422: "No such part."},
    body=AnswersRequest,
)
def preview_answers(call: Call, variant_id: str) -> Reply:
    """Preview typed answers

    For showing “we read this as…” while the student types. It stores nothing, costs no attempt
    and reveals nothing about the key.
    """
    variant = attempts.find(call.site.database, call.caller, variant_id).variant
    parts = {}
    for name, text in call.arguments["answers"].items():
        read = quizgen.preview(variant.part(name).key, text)
        parts[name] = {"mathml": read.mathml, "latex": read.latex, "message": read.message}
    return 200, {"parts": parts}


@operation(
    blueprint,
    "POST /variants/<variant_id>/submissions",
    {
        201: ("The answers were graded and stored.", schemas.Submission),
        200: ("These answers were sent before; this is that submission.", schemas.Submission),
        **NO_VARIANT,
        409: "No attempts are left, the solution was revealed, the homework has closed, or the "
        f"variant is on an exam. Or: {PAUSED[409]}",
        422: "An answer is unreadable (`errors` says why, by part) or names no part.",
    },
    body=AnswersRequest,
)
def submit_answers(call: Call, variant_id: str) -> Reply:
    """Submit answers

    Only a 201 spends an attempt, and by then the submission is on disk. If any answer is
    unreadable, none is graded.
    """
    issued, submission, is_new = attempts.submit(
        call.site.database, call.caller, variant_id, call.arguments["answers"]
    )
    return 201 if is_new else 200, present.submission(issued, submission)


@operation(
    blueprint,
    "GET /variants/<variant_id>/submissions",
    {200: ("A page.", schemas.SubmissionPage), **NO_VARIANT},
    query=PageQuery,
)
def list_submissions(call: Call, variant_id: str) -> Reply:
    """List the submissions

    Oldest first, each with the answers as they were typed.
    """
    issued = attempts.find(call.site.database, call.caller, variant_id)
    history = attempts.history(call.site.database, issued, *paging.window(call))
    return paging.page(
        call, history, lambda each: each.attempt, partial(present.submission, issued)
    )


@operation(
    blueprint,
    "POST /variants/<variant_id>/solution",
    {
        200: ("The solution, to show the student.", schemas.Solution),
        **NO_VARIANT,
        409: f"It is homework or an exam, and not yet released. Or: {PAUSED[409]}",
    },
)
def reveal_solution(call: Call, variant_id: str) -> Reply:
    """Reveal the solution

    Closes the variant for good: new answers then get a 409. It takes no body, and may be repeated.
    """
    variant = attempts.reveal_solution(call.site.database, call.caller, variant_id)
    answers = {part.name: part.answer for part in variant.parts}
    return 200, {"text": variant.solution, "html": to_html(variant.solution), "answers": answers}


@operation(
    blueprint,
    "GET /variants/<variant_id>/key",
    {
        200: ("The whole variant.", VariantKey),
        403: "It is on an exam whose results are not released, and the key is not an instructor's.",
        **NO_VARIANT,
    },
)
def get_answer_key(call: Call, variant_id: str) -> Reply:
    """Read the answer key

    For staff, never for the student. It leaves the variant open.
    """
    return 200, attempts.key(call.site.database, call.caller, variant_id).to_dict()
