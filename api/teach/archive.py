"""Next year: copying the course, downloading its data, and purging it."""

from datetime import date

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.archiving import copying, download, purging
from quizgen.course.errors import Invalid
from quizgen.course.people import staff
from quizgen.errors import quoted
from quizgen.store.staff import Staff

from ..context import current_site
from ..downloads import send_zip
from ..pages.layout import page
from ..pages.visitor import current_visitor, done
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("archive")


@staff_route(blueprint, "GET /archive", Right.RUN)
def archive(member: Staff, error: Invalid | None = None, **more: object) -> Response:
    starts = copying.suggested_start(current_site().database, member.course_id)
    typed = {"starts": starts, "days": 364, "by": "starts", **request.form}
    status = 422 if error else 200
    return teach_page(
        "archive.html", member, status, typed=typed, has_dates=bool(starts), error=error, **more
    )


@staff_route(blueprint, "POST /archive/copy", Right.RUN)
def copy(member: Staff) -> Response:
    database, visitor = current_site().database, current_visitor()
    try:
        if "preview" in request.form:
            return archive(member, dates=copying.dates(database, member, *_shift()))
        with database.transaction():
            made = copying.copy(current_site(), member, request.form.get("name", ""), *_shift())
            session = staff.sign_in(database, visitor.staff_session, [made.instructors[member.id]])
    except Invalid as error:
        return archive(member, error)
    visitor.staff_session = session
    notes = [f"{each.new.title}: {note}" for each in made.assessments for note in each.notes]
    said = [f"This is your copy of {member.course}. It has no students yet.", *notes]
    return done(" ".join(said), f"/teach/{made.id}")


@staff_route(blueprint, "GET /archive/data", Right.RUN)
def data(member: Staff) -> Response:
    return send_zip(download.zipped(current_site().database, member), member.course)


@staff_route(blueprint, "POST /archive/purge", Right.RUN)
def purge(member: Staff) -> Response:
    only_students = request.form.get("what") != "course"
    try:
        is_clean = purging.purge(
            current_site(), member, request.form.get("confirm", ""), only_students
        )
    except Invalid as error:
        return archive(member, error)
    warning = "" if is_clean else purging.NOT_SCRUBBED
    if only_students:
        return done(f"The students and all their work are gone. {warning}", url_for(".archive"))
    has_others = bool(staff.signed_in(current_site().database, current_visitor().staff_session))
    return page("teach/purged.html", name=member.course, warning=warning, has_others=has_others)


def _shift() -> tuple[date | None, int | None]:
    by = "days" if request.form.get("by") == "days" else "starts"
    typed = request.form.get(by, "").strip()
    try:
        if by == "days":
            return None, int(typed)
        return date.fromisoformat(typed) if typed else None, None
    except ValueError:
        wanted = "a whole number of days" if by == "days" else "a date, like 2028-09-05"
        raise Invalid(f"{quoted(typed)} is not {wanted}.", by) from None
