"""Sending a student to our pages, so that a client need not build its own."""

from flask_smorest import Blueprint

from quizgen.course.lti import entering

from ..context import full_address
from .operation import Call, Reply, operation
from .schemas.entry_links import TARGETS, EntryLink, EntryLinkRequest

blueprint = Blueprint("entry_links", __name__)


@operation(
    blueprint,
    "POST /entry-links",
    {
        201: ("The link.", EntryLink),
        403: "The learner is inactive.",
        404: "The course's students have no such thing.",
    },
    body=EntryLinkRequest,
)
def make_entry_link(call: Call) -> Reply:
    """Make a link that signs one student in

    Ask for it when the student clicks, and redirect their browser to it. With no target, it opens
    their list of homework and exams.
    """
    given = call.arguments
    url, expires_at = entering.mint(
        call.site,
        call.caller,
        full_address(""),
        given["learner"],
        next(((kind, given[kind]) for kind in TARGETS if kind in given), None),
        given["minutes"],
        given["frame_origin"],
    )
    return 201, {"url": url, "expires_at": expires_at}
