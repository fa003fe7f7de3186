"""An assessment's settings, as far as whoever asks may know them."""

from typing import Any

from quizgen.course.access import Actor, Right, may
from quizgen.course.assessing import cautions, plans
from quizgen.course.site import Site
from quizgen.store.assessments import Assessment

PRIVATE = ("room_code", "last_closes_at", "warnings")
"""For instructors alone. The last close would tell of someone's extra time."""


def describe(site: Site, actor: Actor, assessment: Assessment) -> dict[str, Any]:
    told = {
        "id": assessment.id,
        **plans.as_asked(assessment),
        "opens_at": assessment.opens_at,
        "closes_at": assessment.closes_at,
        "last_closes_at": assessment.last_closes_at,
        "created_at": assessment.created_at,
        "questions": len(assessment.slots),
        "out_of": assessment.out_of,
        "needs_room_code": bool(assessment.room_code),
        "released": assessment.is_released(site.database.timestamp()),
    }
    if may(actor, Right.RUN):
        return {**told, "warnings": cautions.about(site, assessment)}
    return {name: value for name, value in told.items() if name not in PRIVATE}
