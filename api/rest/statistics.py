"""What a class got wrong. `reporting` is imported late, so that starting needs no numpy."""

from dataclasses import asdict
from typing import Any

from flask_smorest import Blueprint

from quizgen.course.statistics import outcomes

from . import assessments
from .operation import Call, Reply, operation
from .refusals import NO_ASSESSMENT
from .schemas import statistics as schemas

blueprint = Blueprint("statistics", __name__)

_WITHHELD = {403: "The results are not released, and the key is not an instructor's."}


@operation(
    blueprint,
    "GET /assessments/<assessment_id>/statistics",
    {200: ("The report.", schemas.AssessmentStatistics), **_WITHHELD, **NO_ASSESSMENT},
)
def get_assessment_statistics(call: Call, assessment_id: str) -> Reply:
    """See how an assessment went

    Its marks, and each template's difficulty, discrimination, mistakes and flags. Homework's are
    from first attempts. In a large class, wrong answers with no name are sought in a sample.
    """
    from quizgen.course.statistics import reporting

    assessment = assessments.find(call, assessment_id)
    return 200, _shown(reporting.of_assessment(call.site.database, call.caller, assessment))


@operation(
    blueprint,
    "GET /assessments/<assessment_id>/statistics/<pool>/<template_id>",
    {
        200: ("The template's report.", schemas.TemplateStatistics),
        **_WITHHELD,
        404: "There is no such assessment, or no finished paper has this template from this pool.",
    },
)
def get_template_statistics(call: Call, assessment_id: str, pool: str, template_id: str) -> Reply:
    """See how one template of one pool went

    Every paper is examined.
    """
    from quizgen.course.statistics import reporting

    assessment = assessments.find(call, assessment_id)
    found = reporting.of_template(call.site.database, call.caller, assessment, pool, template_id)
    return 200, _shown(found)


@operation(blueprint, "GET /statistics", {200: ("The report.", schemas.CourseStatistics)})
def get_course_statistics(call: Call) -> Reply:
    """See the course by learning outcome

    From practice, and from the assessments whose keys this API key may see.
    """
    return 200, _shown(outcomes.of_course(call.site, call.caller))


def _shown(report: Any) -> dict[str, Any]:
    """Over REST, no flag's name starts with `is_`."""
    return asdict(report, dict_factory=lambda pairs: {k.removeprefix("is_"): v for k, v in pairs})
