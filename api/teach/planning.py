"""Setting homework or an exam, and editing it."""

from flask import Response, request, url_for

from quizgen.banks import Bank
from quizgen.course import times
from quizgen.course.access import Right
from quizgen.course.assessing import cautions, papers, plans, setting
from quizgen.course.banking import banks
from quizgen.course.errors import Closed, Invalid
from quizgen.errors import QuizgenError
from quizgen.store import assessments, attendance, course_banks, courses
from quizgen.store.assessments import Assessment
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.visitor import done
from . import plan_form
from .desk import course_blueprint, staff_route, teach_page
from .typed import readings

blueprint = course_blueprint("planning")


@staff_route(blueprint, "GET /assessments/new", Right.RUN)
def new(staff: Staff) -> Response:
    """With `?after=`, it follows that assessment by a week."""
    if (bank := _named_bank(staff)) is None:
        return _bank_list(staff, None)
    database = current_site().database
    if after := request.args.get("after"):
        plan = plans.following(setting.find(database, staff, after), bank)
        return _form(staff, None, bank, plan_form.of(plan))
    course = courses.find(database, staff.course_id)
    form = plan_form.new(request.args.get("kind", ""), bank, course.timezone if course else "")
    return _form(staff, None, bank, form)


@staff_route(blueprint, "POST /assessments/new", Right.RUN)
def create(staff: Staff) -> Response:
    site = current_site()
    bank = banks.load(site, staff.course_id, request.args.get("bank", ""))
    try:
        made = setting.create(site, staff, {**plan_form.read(request.form, bank), "bank": bank.id})
    except Invalid as error:
        return _form(staff, None, bank, request.form, error)
    return done(f"The {made.kind} is set.", _overview(made))


@staff_route(blueprint, "GET /assessments/<assessment_id>/bank", Right.RUN)
def choose_bank(staff: Staff, assessment_id: str) -> Response:
    return _bank_list(staff, setting.find(current_site().database, staff, assessment_id))


@staff_route(blueprint, "GET /assessments/<assessment_id>/edit", Right.RUN)
def edit(staff: Staff, assessment_id: str) -> Response:
    """With `?bank=`, saving takes a new copy of that bank."""
    site = current_site()
    old = setting.find(site.database, staff, assessment_id)
    named, form = _named_bank(staff), plan_form.of(old)
    if named and named.id != old.bank:
        form.poplist("extra_credit")
    return _form(staff, old, named or papers.shape(site, old), form)


@staff_route(blueprint, "POST /assessments/<assessment_id>/edit", Right.RUN)
def change(staff: Staff, assessment_id: str) -> Response:
    site = current_site()
    old, named = setting.find(site.database, staff, assessment_id), _named_bank(staff)
    bank = named or papers.shape(site, old)
    try:
        asked = plan_form.read(request.form, bank) | ({"bank": bank.id} if named else {})
        setting.change(site, staff, old, asked, shorten="shorten" in request.form)
    except setting.WouldShorten as error:
        advice = "Check the dates and the time limit, or tick the box below and save again."
        return _form(staff, old, bank, request.form, Invalid(f"{error} {advice}", "shorten"))
    except (Invalid, Closed) as error:
        return _form(staff, old, bank, request.form, error)
    return done("The changes are saved.", _overview(old))


def _named_bank(staff: Staff) -> Bank | None:
    bank_id = request.args.get("bank")
    return banks.load(current_site(), staff.course_id, bank_id) if bank_id else None


def _bank_list(staff: Staff, old: Assessment | None) -> Response:
    site = current_site()
    own = set(course_banks.ids(site.database, staff.course_id))
    every = [bank for bank in banks.readable(site, staff.course_id) if bank.pools]
    return teach_page(
        "assessment-bank.html",
        staff,
        assessment=old,
        kind=old.kind if old else "exam" if request.args.get("kind") == "exam" else "homework",
        banks=sorted(every, key=lambda bank: bank.id not in own),
        own=own,
        fault=old and cautions.fault(site, old),
    )


def _form(
    staff: Staff,
    old: Assessment | None,
    bank: Bank,
    form: plan_form.Form,
    error: QuizgenError | None = None,
) -> Response:
    site = current_site()
    database = site.database
    homework = (
        each for each in assessments.of_course(database, staff.course_id) if not each.is_exam
    )
    return teach_page(
        "assessment-plan.html",
        staff,
        422 if error else 200,
        assessment=old,
        bank=bank,
        form=form,
        error=error,
        is_started=old and old.id in attendance.turnout(database, staff.course_id),
        exam_warnings=cautions.known_keys(site, staff.course_id, bank),
        homework_warnings=cautions.given_away(site, staff.course_id, bank),
        latest=max(homework, key=lambda each: each.closes_at, default=None),
        zones=times.zone_names().values(),
        steps=plan_form.STEPS,
        readings=readings,
    )


def _overview(assessment: Assessment) -> str:
    return url_for("teach_assessments.overview", assessment_id=assessment.id)
