"""The catalogue of templates."""

from typing import Any

from flask_smorest import Blueprint

from quizgen.variant import Variant

from .operation import Call, Reply, operation
from .paging import paged
from .schemas import replies
from .schemas.requests import PageQuery

blueprint = Blueprint("templates", __name__, description="The kinds of question that can be issued")

DRAWING_REFUSALS = {
    404: "There is no such template. `detail` suggests the nearest ids.",
    422: "The seed or a pin is refused, or the template's own file is broken.",
}


@operation(blueprint, "GET /templates", {200: ("A page.", replies.TemplatePage)}, query=PageQuery)
def list_templates(call: Call) -> Reply:
    """List the templates

    The built-in ones and the instructor's own.
    """

    def fetch(after: str, limit: int) -> list[dict[str, Any]]:
        later = [template for template in call.site.catalog.templates() if template.id > after]
        return [template.describe() for template in later[:limit]]

    return paged(call, fetch, start="", ordered_by="id")


@operation(
    blueprint,
    "GET /templates/<template_id>",
    {
        200: ("The template.", replies.Template),
        404: DRAWING_REFUSALS[404],
        422: "The template's own file is broken.",
    },
)
def get_template(call: Call, template_id: str) -> Reply:
    """Describe a template

    Its `parameters` are what `pins` can fix.
    """
    with call.site.library.hiding_paths():
        return 200, call.site.catalog.get(template_id).describe()


def draw(call: Call) -> Variant:
    """The variant that a request's body asks for."""
    asked = call.arguments
    with call.site.library.hiding_paths():
        template = call.site.catalog.get(asked["template"])
        variant = template.draw(asked.get("seed"), asked.get("pins"))
    return variant.evaluated() if asked.get("evaluated") else variant
