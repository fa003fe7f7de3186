"""Choosing what a link in the LMS leads to, and setting up one that was copied."""

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.errors import Closed, Forbidden, Invalid
from quizgen.course.lti import copying, items, linking, overseeing, picking
from quizgen.course.lti.addresses import origin
from quizgen.course.people import staff
from quizgen.course.practising.syllabus import topic_title
from quizgen.errors import BadBank, UnknownBank
from quizgen.store.staff import Staff, TokenKind

from ..context import current_site
from ..pages.layout import allow, go_to, page
from ..pages.visitor import current_visitor, done
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("lms_links")


@staff_route(blueprint, "GET /lms/choose/<token>", Right.RUN)
def offer(member: Staff, token: str) -> Response:
    return _offers(member, picking.request(current_site(), member, token))


@staff_route(blueprint, "POST /lms/choose/<token>", Right.RUN)
def choose(member: Staff, token: str) -> Response:
    site, form = current_site(), request.form
    asked = picking.request(site, member, token)
    choices = [(each, form.get(f"points:{each}", "")) for each in form.getlist("choice")]
    try:
        signed = picking.response(site, asked, choices)
    except Invalid as error:
        return _offers(member, asked, error)
    response = page("lti/returning.html", address=asked.return_url, token=signed)
    return allow(response, "form-action", str(origin(asked.return_url)))


@staff_route(blueprint, "GET /lms/links/<link_id>", Right.RUN)
def review(member: Staff, link_id: str) -> Response:
    return _setting_up(member, link_id)


@staff_route(blueprint, "POST /lms/links/<link_id>", Right.RUN)
def set_up(member: Staff, link_id: str) -> Response:
    site, form = current_site(), request.form
    link = overseeing.link(site.database, member, link_id)
    try:
        if "proof" in form:
            follow_pasted(member, form["proof"])
            return go_to(url_for(".review", link_id=link_id))
        if "name" in form:
            copying.point(site, link, form["name"])
        else:
            copying.copy(site, member, link, also_taught(member), form)
    except (Invalid, Closed, BadBank, UnknownBank) as error:
        return _setting_up(member, link_id, error)
    return done(f"“{link.title}” is ready for this course.", url_for("teach_lms.overview"))


def also_taught(member: Staff) -> dict[str, Staff]:
    database = current_site().database
    signed_in = staff.signed_in(database, current_visitor().staff_session)
    return copying.also_taught(database, member, signed_in)


def follow_pasted(member: Staff, link: str) -> list[Staff]:
    """Sign in to other courses by their link. An LMS's frame has no address bar to put it in."""
    database, visitor = current_site().database, current_visitor()
    kind: TokenKind = "invitation" if staff.PATHS["invitation"] in link else "link"
    try:
        selves = staff.use_link(database, kind, link.rpartition("key=")[2].strip())
    except Forbidden as error:
        raise Invalid(str(error), "proof") from None
    selves = [each for each in selves if each.course_id != member.course_id]
    visitor.staff_session = staff.sign_in(database, visitor.staff_session, selves)
    return selves


def _offers(member: Staff, asked: picking.Request, error: Invalid | None = None) -> Response:
    site = current_site()
    offered = items.offered(site, member.course_id)
    templates = {each.item.name: each for each in offered["template"]}
    topics = site.syllabi.of_course(member.course_id).by_topic
    return teach_page(
        "lms_choose.html",
        member,
        422 if error else 200,
        asked=asked,
        offered=offered,
        topics={topic_title(id): [templates[t.id] for t in each] for id, each in topics.items()},
        can_move=overseeing.is_unused(site.database, member.course_id),
        error=error,
    )


def _setting_up(member: Staff, link_id: str, error: Exception | None = None) -> Response:
    site = current_site()
    link = overseeing.link(site.database, member, link_id)
    if linking.target(site, link):
        return go_to(url_for("teach_lms.overview"))
    return teach_page(
        "lms_link.html",
        member,
        422 if error else 200,
        link=link,
        is_copy=not link.name and items.read(site, link.item).course_id != member.course_id,
        original=copying.original(site, link, also_taught(member)),
        own=[(t.item.name, t.title) for t in items.offered(site, member.course_id)[link.kind]],
        error=error,
    )
