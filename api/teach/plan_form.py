"""The form that sets homework or an exam: from a plan to its fields, and back."""

from typing import Any

from werkzeug.datastructures import MultiDict

from quizgen.banks import Bank
from quizgen.course import times
from quizgen.course.assessing.plans import MAX_LATE_STEPS
from quizgen.course.errors import Invalid
from quizgen.store.assessments import Plan

from .typed import local_time, time_fields, whole

Form = MultiDict[str, str]

STEPS = range(1, MAX_LATE_STEPS + 1)
_AS_THEY_ARE = (
    *("kind", "title", "instructions", "timezone", "room_code", "release"),
    *("minutes", "attempts", "variants", "expected_students"),
)


def new(kind: str, bank: Bank, timezone: str) -> Form:
    """Its dates are left empty, so that nothing opens by accident."""
    plan = Plan(
        kind="exam" if kind == "exam" else "homework",
        bank=bank.id,
        title=bank.title,
        instructions=bank.instructions,
        timezone=timezone,
        opens_at="",
        closes_at="",
    )
    return of(plan)


def of(plan: Plan) -> Form:
    values = {name: getattr(plan, name) for name in _AS_THEY_ARE}
    form: Form = MultiDict({name: str(value or "") for name, value in values.items()})
    form["hints"] = "1" if plan.hints else ""
    form.setlist("extra_credit", map(str, plan.extra_credit))
    form.update(time_fields("opens", plan.opens_at or None, plan.timezone))
    form.update(time_fields("closes", plan.closes_at or None, plan.timezone))
    for step, (until, percent) in enumerate(plan.late, 1):
        form.update(time_fields(f"until{step}", until, plan.timezone))
        form[f"percent{step}"] = str(percent)
    return form


def read(form: Form, bank: Bank) -> dict[str, Any]:
    """As `plans.read` takes it, less `bank`. What belongs to the other kind is ignored."""
    zone = times.zone_name(form.get("timezone", ""))
    asked: dict[str, Any] = {
        "kind": "exam" if form.get("kind") == "exam" else "homework",
        "release": "manual" if form.get("release") == "manual" else "auto",
        "timezone": zone,
        "minutes": whole(form, "minutes"),
    }
    for name in ("title", "instructions", "room_code"):
        asked[name] = form.get(name, "").replace("\r\n", "\n").replace("\0", "")
    for name in ("opens", "closes"):
        if not (time := local_time(form, name, zone)):
            raise Invalid(f"Say when it {name}.", name)
        asked[name] = time
    ticked = form.getlist("extra_credit")
    asked["extra_credit"] = [pool.number for pool in bank.pools if str(pool.number) in ticked]
    if asked["kind"] == "exam":
        return {**asked, "late": [], "expected_students": whole(form, "expected_students")}
    return {
        **asked,
        "attempts": whole(form, "attempts"),
        "variants": whole(form, "variants"),
        "hints": bool(form.get("hints")),
        "late": [step for number in STEPS if (step := _late_step(form, number, zone))],
    }


def _late_step(form: Form, number: int, zone: str) -> dict[str, Any] | None:
    until, percent = local_time(form, f"until{number}", zone), whole(form, f"percent{number}")
    if bool(until) != (percent is not None):
        missing = f"percent{number}" if until else f"until{number}"
        raise Invalid("A step of late credit needs both a time and a percentage.", missing)
    return {"until": until, "percent": percent} if until else None
