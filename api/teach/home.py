"""A course's first page: its assessments, and what needs attention."""

from flask import Response

from quizgen.course.access import Right, may
from quizgen.course.assessing import cautions, watching
from quizgen.store import assessments, attendance, candidates, course_banks
from quizgen.store.staff import Staff

from ..context import current_site
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("home")


@staff_route(blueprint, "GET", Right.ASSIST)
def home(staff: Staff) -> Response:
    site = current_site()
    database, now = site.database, site.database.timestamp()
    every = assessments.of_course(database, staff.course_id)
    by_stage = {
        stage: [each for each in every if watching.stage(each, now) == stage]
        for stage in ("open", "upcoming", "closed")
    }
    by_stage["upcoming"].sort(key=lambda each: each.opens_at)
    by_stage["closed"].reverse()
    turnout = attendance.turnout(database, staff.course_id)
    to_come = by_stage["open"] + by_stage["upcoming"] if may(staff, Right.RUN) else []
    return teach_page(
        "home.html",
        staff,
        by_stage=by_stage,
        turnout=turnout,
        broken=[each for each in to_come if cautions.fault(site, each)],
        unreleased=[each for each in by_stage["closed"] if not each.is_released(now)],
        has_students=bool(turnout or candidates.count_known(database, staff.course_id)),
        has_bank=bool(every or course_banks.ids(database, staff.course_id)),
        has_work=bool(every),
    )
