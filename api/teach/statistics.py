"""The pages of statistics. `reporting` is imported late, so that starting needs no numpy."""

from flask import Response

from quizgen.course.access import Right
from quizgen.course.assessing import setting
from quizgen.course.statistics import advice, outcomes, shares
from quizgen.store.staff import Staff

from ..context import current_site
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("statistics")

_LISTED = 6


@blueprint.context_processor
def thresholds() -> dict[str, int]:
    return {"few": shares.FEW, "enough": shares.ENOUGH_FOR_CORRELATION}


@staff_route(blueprint, "GET /assessments/<assessment_id>/statistics", Right.ASSIST)
def of_assessment(member: Staff, assessment_id: str) -> Response:
    from quizgen.course.statistics import reporting

    database = current_site().database
    assessment = setting.find(database, member, assessment_id)
    found = reporting.of_assessment(database, member, assessment)
    return teach_page(
        "statistics.html",
        member,
        assessment=assessment,
        found=found,
        mistakes=advice.misunderstandings(found)[:_LISTED],
        unnamed=advice.unnamed(found)[:_LISTED],
    )


@staff_route(blueprint, "GET /assessments/<assessment_id>/statistics/<pool>/<id>", Right.ASSIST)
def of_template(member: Staff, assessment_id: str, pool: str, id: str) -> Response:
    from quizgen.course.statistics import reporting

    database = current_site().database
    assessment = setting.find(database, member, assessment_id)
    found = reporting.of_template(database, member, assessment, pool, id)
    return teach_page("statistics_question.html", member, assessment=assessment, question=found)


@staff_route(blueprint, "GET /statistics", Right.ASSIST)
def of_course(member: Staff) -> Response:
    found = outcomes.of_course(current_site(), member)
    return teach_page("statistics_course.html", member, found=found)
