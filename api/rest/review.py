"""Marked papers, and queries about them."""

from functools import partial
from typing import Any

from flask_smorest import Blueprint

from quizgen.course.review import marked_papers, queue
from quizgen.course.review.marked_papers import Paper, Place, Work
from quizgen.previews import preview
from quizgen.render.html import to_html
from quizgen.store.queries import Query

from . import paging, present
from .operation import Call, Reply, operation
from .refusals import INSTRUCTORS, NO_SITTING
from .schemas import review as schemas

blueprint = Blueprint("review", __name__)

_NOT_YET = "The results are not released, or the student is sitting an exam."


@operation(
    blueprint,
    "GET /sittings/<sitting_id>/results",
    {200: ("The marked paper.", schemas.MarkedPaper), **NO_SITTING, 409: _NOT_YET},
)
def get_results(call: Call, sitting_id: str) -> Reply:
    """Show a student their results

    This notes that the student has seen the solutions, so an exam cannot then be reopened.
    """
    return 200, _paper(call, marked_papers.results(call.site.database, call.caller, sitting_id))


@operation(
    blueprint,
    "GET /sittings/<sitting_id>/paper",
    {200: ("The paper.", schemas.MarkedPaper), **NO_SITTING},
)
def get_paper(call: Call, sitting_id: str) -> Reply:
    """Look at a paper, as staff

    It changes nothing. Until the release, an `lms` key gets null for keys, solutions and an exam's
    marks.
    """
    return 200, _paper(call, marked_papers.inspect(call.site.database, call.caller, sitting_id))


@operation(
    blueprint,
    "POST /sittings/<sitting_id>/queries",
    {
        201: ("The query.", schemas.Query),
        404: "The course has no such sitting, or that has no such variant.",
        409: f"{_NOT_YET} Or the part has an open query, or has had {queue.MOST_QUERIES}.",
    },
    body=schemas.QueryRequest,
)
def ask_query(call: Call, sitting_id: str) -> Reply:
    """Query a part, for a student

    The reply will be in their results.
    """
    variant_id, part, text = (call.arguments[name] for name in ("variant", "part", "text"))
    return 201, _query(queue.ask(call.site, call.caller, sitting_id, variant_id, part, text))


@operation(
    blueprint,
    "GET /queue",
    {200: ("A page of items.", schemas.QueuePage), **INSTRUCTORS},
    query=schemas.QueueQuery,
)
def list_queue(call: Call) -> Reply:
    """List queries and unreadable exam answers"""
    listed = queue.waiting if call.arguments["state"] == "open" else queue.dealt_with
    items = listed(call.site.database, call.caller)
    return paging.page(call, items, lambda q: f"{q.created_at} {q.id}", partial(_item, call))


@operation(
    blueprint,
    "POST /queue/<query_id>/close",
    {
        200: ("The item.", schemas.QueueItem),
        **INSTRUCTORS,
        404: "The queue has no such item.",
        409: "It was closed with another reply.",
    },
    body=schemas.ReplyRequest,
)
def close_query(call: Call, query_id: str) -> Reply:
    """Reply to an item, and close it"""
    closed = queue.close(call.site.database, call.caller, query_id, call.arguments["reply"])
    return 200, _item(call, closed)


def _query(query: Query) -> dict[str, Any]:
    fields = query._asdict()
    return {"variant": fields.pop("variant_id"), **fields}


def _item(call: Call, query: Query) -> dict[str, Any]:
    paper = marked_papers.excerpt(call.site.database, call.caller, query.variant_id)
    whose = {"assessment": paper.assessment.id, "sitting": paper.sitting.id}
    return {**_query(query), **whose, "learner": paper.person.label}


def _paper(call: Call, paper: Paper) -> dict[str, Any]:
    return {
        "id": paper.sitting.id,
        "assessment": paper.assessment.id,
        "learner": paper.person.label,
        "points": round(paper.sitting.points, 6) if paper.shows_marks else None,
        "out_of": paper.assessment.out_of,
        "excused": paper.is_excused,
        "questions": [_place(call, paper, place) for place in paper.places],
    }


def _place(call: Call, paper: Paper, place: Place) -> dict[str, Any]:
    return {
        "number": place.number,
        "points": place.points if paper.shows_marks else None,
        "out_of": place.out_of,
        "extra_credit": place.is_extra,
        "variants": [_work(call, paper, work) for work in place.draws],
        "regrades": [
            {
                "created_at": regrade.created_at,
                "summary": regrade.summary,
                "reason": regrade.reason,
                "before": moved.before,
                "after": moved.after,
            }
            for regrade, moved in place.regrades
        ],
    }


def _work(call: Call, paper: Paper, work: Work) -> dict[str, Any]:
    issued, variant = work.issued._replace(learner=paper.person.label), work.issued.variant
    verdicts, parts = present.verdicts(work.verdicts), {}
    for part in variant.parts:
        answer = work.question.answers.get(part.name, "")
        parts[part.name] = {
            "answer": answer,
            "reading": preview(part.key, answer)._asdict() if answer.strip() else None,
            "verdict": verdicts[part.name] if paper.shows_marks else None,
            "key": part.answer if paper.shows_keys else None,
        }
    return {
        "variant": present.issued_question(call.site, issued, present.question(variant)),
        "parts": parts,
        "credit": work.credit,
        "solution": variant.solution if paper.shows_keys else None,
        "solution_html": to_html(variant.solution) if paper.shows_keys else None,
        "history": [step._asdict() for step in work.history],
        "queries": [*map(_query, work.queries)],
    }
