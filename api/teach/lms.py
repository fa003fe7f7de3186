"""A course's LMS: what is linked, the marks on their way there, and its roster."""

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.errors import Closed, Forbidden, Invalid
from quizgen.course.lti import overseeing, syncing
from quizgen.course.lti.errors import CallFailed
from quizgen.course.people import staff
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.visitor import current_visitor, done
from .desk import course_blueprint, staff_route, teach_page
from .lms_links import also_taught, follow_pasted

blueprint = course_blueprint("lms")

MOST_ROWS = 200


@staff_route(blueprint, "GET /lms", Right.RUN)
def overview(member: Staff) -> Response:
    return _page(member)


@staff_route(blueprint, "POST /lms/retry", Right.RUN)
def retry(member: Staff) -> Response:
    count = overseeing.retry(current_site().database, member, request.form.get("link"))
    return done(f"Sending {count:,} {'mark' if count == 1 else 'marks'} now.", url_for(".overview"))


@staff_route(blueprint, "POST /lms/forget", Right.RUN)
def forget(member: Staff) -> Response:
    overseeing.forget(current_site().database, member, request.form["link"])
    return done("The link is forgotten, until somebody opens it again.", url_for(".overview"))


@staff_route(blueprint, "POST /lms/promote", Right.RUN)
def promote(member: Staff) -> Response:
    teacher = overseeing.promote(current_site().database, member, request.form["staff"])
    return done(f"{teacher.name} is now an instructor.", url_for(".overview"))


@staff_route(blueprint, "POST /lms/sync", Right.RUN)
def sync(member: Staff) -> Response:
    site = current_site()
    context = overseeing.context(site.database, member, request.form["context"])
    try:
        return _page(member, synced=syncing.sync(site, member, context))
    except (CallFailed, Closed) as failure:
        status = 502 if isinstance(failure, CallFailed) else 409
        return _page(member, status, error=f"The roster is as it was. {failure}")


@staff_route(blueprint, "POST /lms/move", Right.RUN)
def move(member: Staff) -> Response:
    database, visitor = current_site().database, current_visitor()
    try:
        if proof := request.form.get("proof", "").strip():
            other_self = next(iter(follow_pasted(member, proof)), None)
        else:
            other_self = also_taught(member).get(request.form.get("course", ""))
        if other_self is None:
            raise Invalid("Choose a course, or paste your sign-in link for one.", "proof")
        overseeing.move(database, member, request.form["context"], other_self)
    except (Invalid, Closed, Forbidden) as error:
        return _page(member, 422, error=error)
    visitor.staff_session = staff.sign_in(database, visitor.staff_session, [other_self])
    address = url_for(".overview", course_id=other_self.course_id)
    return done(f"The LMS course now opens {other_self.course}.", address)


def _page(member: Staff, status: int = 200, **context: object) -> Response:
    site = current_site()
    return teach_page(
        "lms.html",
        member,
        status,
        lms=overseeing.overview(site, member),
        can_move=overseeing.is_unused(site.database, member.course_id),
        taught=[(id, each.course) for id, each in also_taught(member).items()],
        most_rows=MOST_ROWS,
        **context,
    )
