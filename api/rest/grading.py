"""Grading for clients that keep their own records."""

from flask_smorest import Blueprint

from quizgen.grading import grade

from . import present
from .catalog import DRAWING_REFUSALS, draw
from .operation import Call, Reply, operation
from .schemas.asking import GradeRequest
from .schemas.variants import Result

blueprint = Blueprint("grading", __name__)


@operation(
    blueprint,
    "POST /grade",
    {
        200: ("The verdicts.", Result),
        **DRAWING_REFUSALS,
        422: f"An answer is unreadable or names no part. Or: {DRAWING_REFUSALS[422]}",
    },
    body=GradeRequest,
)
def grade_answers(call: Call) -> Reply:
    """Grade without storing

    Draws the variant afresh, so unlike an issued variant it follows later edits to the template.
    """
    result = grade(draw(call), call.arguments["answers"]).to_dict()
    return 200, {**result, "parts": present.verdicts(result["parts"])}
