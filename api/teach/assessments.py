"""An assessment's overview, and what is done from it."""

from collections import Counter
from itertools import groupby

from flask import Response, request, url_for

from quizgen.course import times
from quizgen.course.access import Right, may
from quizgen.course.assessing import announcing, cautions, papers, setting, trials, watching
from quizgen.course.errors import Closed, Invalid
from quizgen.course.people import students
from quizgen.errors import QuizgenError
from quizgen.store import announcements, sittings
from quizgen.store.assessments import Assessment
from quizgen.store.staff import Staff

from ..context import current_site, full_address
from ..pages.layout import go_to
from ..pages.visitor import current_visitor, done
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("assessments")


@staff_route(blueprint, "GET /assessments/<assessment_id>", Right.ASSIST)
def overview(staff: Staff, assessment_id: str) -> Response:
    return _page(staff, setting.find(current_site().database, staff, assessment_id))


@staff_route(blueprint, "POST /assessments/<assessment_id>/announcements", Right.ASSIST)
def announce(staff: Staff, assessment_id: str) -> Response:
    database = current_site().database
    assessment = setting.find(database, staff, assessment_id)
    try:
        announcing.announce(database, staff, assessment, request.form.get("text", ""))
    except (Invalid, Closed) as error:
        return _page(staff, assessment, error)
    return done("The announcement is on every student's page.", _address(assessment))


@staff_route(
    blueprint,
    "POST /assessments/<assessment_id>/announcements/<announcement_id>/withdraw",
    Right.ASSIST,
)
def withdraw(staff: Staff, assessment_id: str, announcement_id: str) -> Response:
    database = current_site().database
    assessment = setting.find(database, staff, assessment_id)
    announcing.withdraw(database, staff, assessment, announcement_id)
    return done("It is withdrawn, though students may have read it.", _address(assessment))


@staff_route(blueprint, "POST /assessments/<assessment_id>/release", Right.RUN)
def release(staff: Staff, assessment_id: str) -> Response:
    database = current_site().database
    assessment = setting.find(database, staff, assessment_id)
    is_early = watching.stage(assessment, database.timestamp()) != "closed"
    if is_early and not request.form.get("early"):
        return _page(staff, assessment, Closed("It has not closed, so confirm an early release."))
    setting.release(database, staff, assessment, is_out=True)
    return done("The results are released.", _address(assessment))


@staff_route(blueprint, "POST /assessments/<assessment_id>/withhold", Right.RUN)
def withhold(staff: Staff, assessment_id: str) -> Response:
    database = current_site().database
    assessment = setting.find(database, staff, assessment_id)
    setting.release(database, staff, assessment, is_out=False)
    return done("The results are withheld until you release them.", _address(assessment))


@staff_route(blueprint, "POST /assessments/<assessment_id>/trial", Right.RUN)
def trial(staff: Staff, assessment_id: str) -> Response:
    site, visitor = current_site(), current_visitor()
    assessment = setting.find(site.database, staff, assessment_id)
    learner_id = trials.begin(site.database, staff, assessment)
    visitor.passes = students.sign_in(site, visitor.passes, staff.course_id, learner_id)
    return go_to(_student_path(assessment))


@staff_route(blueprint, "POST /assessments/<assessment_id>/delete", Right.RUN)
def delete(staff: Staff, assessment_id: str) -> Response:
    database = current_site().database
    assessment = setting.find(database, staff, assessment_id)
    try:
        setting.delete(database, staff, assessment)
    except Closed as error:
        return _page(staff, assessment, error)
    return done(f"“{assessment.title}” is deleted.", url_for("teach_home.home"))


def _page(staff: Staff, assessment: Assessment, error: QuizgenError | None = None) -> Response:
    site = current_site()
    database = site.database
    seats = watching.seats(database, staff, assessment)
    return teach_page(
        "assessment-overview.html",
        staff,
        422 if error else 200,
        assessment=assessment,
        error=error,
        stage=watching.stage(assessment, database.timestamp()),
        counts=Counter(seat.status for seat in seats),
        is_started=any(seat.candidate.sitting for seat in seats),
        still_to_sit=watching.still_to_sit(seats),
        warnings=cautions.about(site, assessment) if may(staff, Right.RUN) else [],
        pools=[(slot, len([*same])) for slot, same in groupby(assessment.slots)],
        papers_ready=len(sittings.papers(database, assessment.id)),
        papers_wanted=papers.wanted(database, assessment),
        drawn_from=times.later(assessment.opens_at, -papers.DRAWN_AHEAD),
        announcements=announcements.oldest_first(database, assessment.id),
        student_address=full_address(_student_path(assessment)),
    )


def _address(assessment: Assessment) -> str:
    return url_for(".overview", assessment_id=assessment.id)


def _student_path(assessment: Assessment) -> str:
    return f"/work/{assessment.id}"
