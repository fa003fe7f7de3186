"""The catalogue of templates."""

from flask_smorest import Blueprint

from quizgen.course.banking import publishing
from quizgen.variant import Variant

from . import paging
from .operation import Call, Reply, operation
from .refusals import ON_AN_EXAM
from .schemas import catalog as schemas

blueprint = Blueprint("templates", __name__)

DRAWING_REFUSALS = {
    403: ON_AN_EXAM,
    404: "There is no such template. `detail` suggests the nearest ids.",
    422: "The seed or a pin is refused, or the template's own file is broken.",
}


@operation(
    blueprint,
    "GET /templates",
    {200: ("A page.", schemas.TemplatePage)},
    query=schemas.TemplateQuery,
)
def list_templates(call: Call) -> Reply:
    """List the templates

    The built-in ones and the instructor's own.
    """
    topic, outcome = call.arguments.get("topic"), call.arguments.get("outcome")
    wanted = [
        each
        for each in call.site.catalog.templates()
        if topic in (None, each.topic) and outcome in (None, *each.outcomes)
    ]
    return paging.page(call, wanted, lambda each: each.id, lambda each: each.describe())


@operation(
    blueprint,
    "GET /templates/<template_id>",
    {
        200: ("The template.", schemas.Template),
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
        publishing.require_template(call.site, call.caller, template.id)
        variant = template.draw(asked.get("seed"), asked.get("pins"))
    return variant.evaluated() if asked.get("evaluated") else variant
