"""Regrading an assessment: choose a question and a remedy, preview, apply; and the log."""

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.assessing import judging, setting
from quizgen.course.errors import Invalid
from quizgen.course.review import choices, marked_papers, queue, regrading
from quizgen.course.review.previewing import Preview, find_variant
from quizgen.course.review.regrading import Decision, Stale
from quizgen.course.review.remedies import Remedy
from quizgen.errors import quoted
from quizgen.store import people
from quizgen.store.assessments import Assessment
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.visitor import done
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("regrades")

_PATH = "/assessments/<assessment_id>/regrades"


@staff_route(blueprint, f"GET {_PATH}", Right.RUN)
def choose(member: Staff, assessment_id: str) -> Response:
    return _choosing(member, setting.find(current_site().database, member, assessment_id))


@staff_route(blueprint, f"POST {_PATH}", Right.RUN)
def preview(member: Staff, assessment_id: str) -> Response:
    return _previewing(member, setting.find(current_site().database, member, assessment_id))


@staff_route(blueprint, f"POST {_PATH}/apply", Right.RUN)
def apply(member: Staff, assessment_id: str) -> Response:
    site, form = current_site(), request.form
    assessment = setting.find(site.database, member, assessment_id)
    decision = Decision(form["reason"], form["fingerprint"], "lower" in form, form.get("item", ""))
    try:
        regrade = regrading.apply(site, member, assessment, _remedy(), decision)
    except Stale as stale:
        return _preview_page(member, stale.now, 409, stale)
    except Invalid as error:
        return _previewing(member, assessment, error)
    if regrade:
        notice = f"Applied. Marks raised: {regrade.gained:,}. Lowered: {regrade.lost:,}."
    else:
        notice = "There was nothing more to change."
    if decision.closing:
        return done(f"{notice} The item is closed.", url_for("teach_queue.show"))
    return done(notice, url_for(".choose", assessment_id=assessment.id))


@staff_route(blueprint, f"GET {_PATH}/<regrade_id>", Right.RUN)
def entry(member: Staff, assessment_id: str, regrade_id: str) -> Response:
    database = current_site().database
    assessment = setting.find(database, member, assessment_id)
    regrade, moved = regrading.entry(database, member, assessment, regrade_id)
    known = people.of_course(database, member.course_id)
    return teach_page(
        "regrade-entry.html",
        member,
        assessment=assessment,
        regrade=regrade,
        moved=sorted(moved, key=lambda each: known[each.learner_id].sort_key),
        people=known,
    )


def _choosing(member: Staff, assessment: Assessment, error: Invalid | None = None) -> Response:
    site, asked, status = current_site(), request.values, 422 if error else 200
    database, shared = site.database, {"assessment": assessment, "error": error}
    named = find_variant(site, assessment, asked["variant"]) if asked.get("variant") else None
    paper = named and marked_papers.excerpt(database, member, named.id)
    if paper and asked.get("kind") == "override":
        return teach_page("regrade-override.html", member, status, paper=paper, **shared)
    template = named.variant.template if named else asked.get("template", "")
    if parts := choices.parts(database, assessment, template, named and named.variant):
        (sample,) = [
            v for _, v in choices.questions(database, assessment) if v.template == template
        ]
        return teach_page(
            "regrade-question.html",
            member,
            status,
            variant=judging.corrected(assessment, named.variant if named else sample),
            parts=parts,
            paper=paper,
            **shared,
        )
    return teach_page(
        "regrades.html",
        member,
        status,
        questions=choices.questions(database, assessment),
        log=regrading.log(database, member, assessment),
        **shared,
    )


def _previewing(member: Staff, assessment: Assessment, error: Invalid | None = None) -> Response:
    try:
        effects = regrading.preview(current_site(), member, assessment, _remedy())
    except Invalid as refusal:
        return _choosing(member, assessment, refusal)
    return _preview_page(member, effects, 422 if error else 200, error)


def _preview_page(
    member: Staff, effects: Preview, status: int, error: Exception | None
) -> Response:
    known = people.of_course(current_site().database, member.course_id)
    return teach_page(
        "regrade-preview.html",
        member,
        status,
        assessment=effects.assessment,
        preview=effects,
        carried={name: request.form.get(name, "") for name in (*Remedy._fields, "item")},
        by_name=sorted(
            effects.changes, key=lambda c: (c.earned > c.before, known[c.learner_id].sort_key)
        ),
        people=known,
        error=error,
        max_length=queue.MAX_LENGTH,
    )


def _remedy() -> Remedy:
    typed = {name: request.form.get(name, "").strip() for name in Remedy._fields}
    field = "percent"
    try:
        percent = int(typed.pop(field) or 100)
        field = "points"
        points = float(text) if (text := typed.pop(field)) else None
    except ValueError:
        raise Invalid(f"{quoted(request.form[field])} will not do for {field}.", field) from None
    return Remedy(percent=percent, points=points, **typed)
