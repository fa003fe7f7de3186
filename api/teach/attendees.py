"""The live view of an assessment's students, and the exceptions that are made for one of them."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta

from flask import Response, request, url_for

from quizgen.course import times
from quizgen.course.access import Right, may
from quizgen.course.assessing import allowing, setting, settling, watching
from quizgen.course.assessing.watching import Seat
from quizgen.course.assessing.windows import window_of
from quizgen.course.errors import Closed, Invalid
from quizgen.errors import QuizgenError
from quizgen.store import sittings
from quizgen.store.assessments import Assessment
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.visitor import done
from .desk import course_blueprint, staff_route, teach_page
from .paging import paged
from .typed import local_time, readings, time_fields, whole

blueprint = course_blueprint("attendees")

PAGE_SIZE = 100
_ALL = "/assessments/<assessment_id>/students"
_ONE = f"{_ALL}/<learner_id>"


@staff_route(blueprint, f"GET {_ALL}", Right.ASSIST)
def live(staff: Staff, assessment_id: str) -> Response:
    database = current_site().database
    assessment = setting.find(database, staff, assessment_id)
    everyone = watching.seats(database, staff, assessment)
    chosen = {name: request.args.get(name, "") for name in ("q", "section", "status")}
    found = watching.matching(everyone, chosen["q"], chosen["section"])
    listed = [seat for seat in found if chosen["status"] in ("", seat.status)]
    listed.sort(key=lambda seat: seat.person.sort_key)
    shown, page = paged(listed, PAGE_SIZE)
    return teach_page(
        "assessment-students.html",
        staff,
        assessment=assessment,
        chosen={name: value for name, value in chosen.items() if value},
        sections=sorted({(each.section, each.section) for each, _, _ in everyone if each.section}),
        is_empty=not everyone,
        counts=Counter(seat.status for seat in found),
        rows=watching.rows(database, staff, assessment, shown),
        page=page,
        span=_span,
        in_zone=times.in_zone,
    )


@staff_route(blueprint, f"GET {_ONE}", Right.ASSIST)
def student(staff: Staff, assessment_id: str, learner_id: str) -> Response:
    return _page(staff, *_find(staff, assessment_id, learner_id))


@staff_route(blueprint, f"POST {_ONE}", Right.ASSIST)
def allow(staff: Staff, assessment_id: str, learner_id: str) -> Response:
    (assessment, seat), form = _find(staff, assessment_id, learner_id), request.form
    is_excused = seat.candidate.allowance.is_excused
    try:
        allowing.allow(
            current_site().database,
            staff,
            assessment,
            learner_id,
            opens=local_time(form, "opens", assessment.timezone),
            closes=local_time(form, "closes", assessment.timezone),
            extra_minutes=whole(form, "extra_minutes") or 0,
            excused="excused" in form if may(staff, Right.RUN) else is_excused,
        )
    except (Invalid, Closed) as error:
        return _page(staff, assessment, seat, error, form)
    return _done("Saved.", staff, assessment_id, learner_id)


@staff_route(blueprint, f"POST {_ONE}/reopen", Right.ASSIST)
def reopen(staff: Staff, assessment_id: str, learner_id: str) -> Response:
    assessment, seat = _find(staff, assessment_id, learner_id)
    try:
        allowing.reopen(current_site().database, staff, assessment, learner_id)
    except Closed as error:
        return _page(staff, assessment, seat, error)
    return _done("Reopened.", staff, assessment_id, learner_id)


@staff_route(blueprint, f"POST {_ONE}/fresh-paper", Right.RUN)
def fresh_paper(staff: Staff, assessment_id: str, learner_id: str) -> Response:
    assessment, _ = _find(staff, assessment_id, learner_id)
    old = request.form.get("sitting", "")
    allowing.fresh_paper(current_site().database, staff, assessment, learner_id, old)
    return _done("The old paper is set aside.", staff, assessment_id, learner_id)


def _find(staff: Staff, assessment_id: str, learner_id: str) -> tuple[Assessment, Seat]:
    database = current_site().database
    assessment = setting.find(database, staff, assessment_id)
    return assessment, watching.seat(database, staff, assessment, learner_id)


def _done(what: str, staff: Staff, assessment_id: str, learner_id: str) -> Response:
    """Say what the student can now do, since extra minutes may still leave them out of time."""
    assessment, (_, who, status) = _find(staff, assessment_id, learner_id)
    own = window_of(assessment, who)
    opens, ends = (
        times.spelt(time, assessment.timezone)
        for time in (own.opens_at, who.sitting.deadline if who.sitting else own.closes_at)
    )
    outcome = {
        "not-started": f"They can start from {opens} until {ends}.",
        "in-progress": f"They can work until {ends}.",
        "finished": "They have pressed Finish, so they cannot go on unless you reopen their paper.",
        "timed-out": f"They cannot go on: their time ended on {ends}.",
        "absent": f"They cannot start: their window closed on {ends}.",
        "excused": "They are excused.",
    }[status]
    address = url_for(".student", assessment_id=assessment_id, learner_id=learner_id)
    return done(f"{what} {outcome}", address)


def _page(
    staff: Staff,
    assessment: Assessment,
    seat: Seat,
    error: QuizgenError | None = None,
    form: Mapping[str, str] | None = None,
) -> Response:
    database, who = current_site().database, seat.candidate
    stored = {
        **time_fields("opens", who.allowance.opens_at, assessment.timezone),
        **time_fields("closes", who.allowance.closes_at, assessment.timezone),
        "extra_minutes": str(who.allowance.extra_minutes or ""),
        "excused": "1" if who.allowance.is_excused else "",
    }
    (row,) = watching.rows(database, staff, assessment, [seat])
    return teach_page(
        "assessment-student.html",
        staff,
        422 if error else 200,
        assessment=assessment,
        row=row,
        own=window_of(assessment, who),
        is_sealed=who.sitting and settling.is_sealed(assessment, who.sitting, database.timestamp()),
        set_aside=sittings.set_aside_for(database, assessment.id, who.learner_id),
        form=stored if form is None else form,
        error=error,
        readings=readings,
        span=_span,
    )


def _span(earlier: str, later: str) -> str:
    """Like “1 h 5 min”, rounded down."""
    hours, minutes = divmod(times.between(earlier, later) // timedelta(minutes=1), 60)
    if hours >= 48:
        return f"{hours // 24} days"
    if hours > 0:
        return f"{hours} h {minutes} min" if minutes else f"{hours} h"
    return f"{minutes} min" if minutes and not hours else "under 1 min"
