"""Coming in by a link; and moving, downloading or deleting one's progress."""

import json

from flask import Blueprint, Response, request, url_for

from quizgen.course.people import links, personal_links, students
from quizgen.course.practising import progress
from quizgen.variant import Attachment

from ..context import current_site, full_address
from ..downloads import send
from .layout import go_to, page
from .visitor import admit, arrive, current_visitor, identify, student_page

blueprint = Blueprint("identity", __name__)


@blueprint.get(links.JOIN_PATH)
def join() -> Response:
    visitor = arrive()
    visitor.passes = students.join(current_site(), visitor.passes, link_key())
    return go_to(url_for("catalog.browse"))


@blueprint.get(personal_links.PATH)
def enter() -> Response:
    visitor = arrive()
    visitor.passes = personal_links.follow(current_site(), visitor.passes, link_key())
    return go_to("/work")


@blueprint.get("/continue")
def offer_to_continue() -> Response:
    """It asks first, since someone else may have sent the link, or a chat program opened it."""
    replaces = students.would_lose_progress(current_site(), arrive().passes, link_key())
    return page("continue.html", key=link_key(), replaces=replaces)


@blueprint.post("/continue")
def continue_here() -> Response:
    visitor = arrive()
    visitor.passes = students.follow_private_link(current_site(), visitor.passes, link_key())
    return go_to(url_for("progress.overview"))


@blueprint.get("/data")
def data() -> Response:
    """An exam does not pause it, since a student may have to move to another device."""
    return student_page("data.html", identify(), done=request.args.get("done"))


@blueprint.post("/data/link")
def new_private_link() -> Response:
    student, site = identify(), current_site()
    if student.holds.is_signed_in:
        path = personal_links.for_another_device(site, student)
    else:
        path = url_for(".offer_to_continue", key=students.new_private_link(site, student))
    response = student_page("data.html", student, link=full_address(path))
    response.cache_control.no_store = True
    return response


@blueprint.get("/data/progress.json")
def download() -> Response:
    text = json.dumps(progress.copy(current_site(), admit()), ensure_ascii=False)
    return send(Attachment("quizgen-progress.json", text, "application/json"))


@blueprint.post("/data/forget")
def forget() -> Response:
    student, visitor = identify(), current_visitor()
    if student.holds.is_signed_in:
        visitor.passes = personal_links.sign_out(current_site(), visitor.passes)
        return page("signed-out.html")
    visitor.passes = students.start_afresh(student, visitor.passes)
    return go_to(url_for(".data", done="forgotten"))


@blueprint.post("/data/delete")
def delete() -> Response:
    student, visitor = admit(), current_visitor()
    visitor.passes = students.erase(current_site(), student, visitor.passes)
    return go_to(url_for(".data", done="deleted"))


def link_key() -> str:
    """Less any punctuation that came with it from the end of a sentence."""
    return request.values.get("key", "").strip(" .,;:)>")
