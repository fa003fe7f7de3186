"""The hint ladder of an issued variant."""

from flask_smorest import Blueprint

from quizgen.course import attempts, hints
from quizgen.render.html import to_html
from quizgen.store.variants import Issued

from .operation import Call, Reply, operation
from .refusals import (
    NO_VARIANT,
    PAUSED,
)
from .schemas.variants import Hints

blueprint = Blueprint("hints", __name__)

_LADDER = ("The ladder.", Hints)


@operation(
    blueprint,
    "GET /variants/<variant_id>/hints",
    {200: _LADDER, **NO_VARIANT, 409: "The variant is on an exam."},
)
def get_hints(call: Call, variant_id: str) -> Reply:
    """Describe the hint ladder

    Only the rungs that were shown have text, so the reply is safe to pass to the student.
    """
    return _ladder(call, attempts.find(call.site.database, call.caller, variant_id))


@operation(
    blueprint,
    "POST /variants/<variant_id>/hints",
    {
        200: _LADDER,
        **NO_VARIANT,
        409: "The next hint is locked, none is left, the solution was revealed, the homework "
        "has closed, or the variant "
        f"is on an exam. Or: {PAUSED[409]}",
    },
)
def show_hint(call: Call, variant_id: str) -> Reply:
    """Show the next hint

    It takes no body. A submission that is unreadable, repeated or wholly blank opens no rung.
    """
    return _ladder(call, hints.show(call.site.database, call.caller, variant_id))


def _ladder(call: Call, issued: Issued) -> Reply:
    rungs = hints.rungs(call.site.database, issued)
    return 200, {"rungs": [{**r._asdict(), "html": r.text and to_html(r.text)} for r in rungs]}
