"""From what an instructor asks for, in local times, to a plan that makes sense; and back."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from quizgen.banks import Bank
from quizgen.course import times
from quizgen.course.archiving.shifting import shift
from quizgen.course.assessing.homework import MOST_VARIANTS
from quizgen.course.banking.library import MOST_QUESTIONS
from quizgen.course.errors import Invalid
from quizgen.store.assessments import Assessment, Late, Plan, Slot

MAX_MINUTES = 7 * 24 * 60
MAX_LATE_STEPS = 10
RANGES = {
    "minutes": (1, MAX_MINUTES),
    "attempts": (1, 1000),
    "variants": (1, MOST_VARIANTS),
    "expected_students": (1, 20_000),
}
LENGTHS = {"title": 200, "instructions": 20_000, "room_code": 50}


def read(asked: Mapping[str, Any], bank: Bank) -> Plan:
    """`asked` has a plan's fields, but with `opens`, `closes` and each late `until` local."""
    given = dict(asked)
    zone = given["timezone"] = times.zone_name(given["timezone"])
    for name in ("opens", "closes"):
        given[f"{name}_at"] = times.to_utc(given.pop(name), zone, name)
    given["late"] = tuple(
        sorted(
            Late(times.to_utc(step["until"], zone, "late"), step["percent"])
            for step in given.get("late", ())
        )
    )
    given["title"] = " ".join(given.get("title", "").split()) or bank.title
    given["room_code"] = (given.get("room_code") or "").strip()
    given["extra_credit"] = tuple(sorted(set(given.get("extra_credit", ()))))
    plan = Plan(**{"instructions": bank.instructions, **given})
    _check_sizes(plan)
    _check_dates(plan)
    _check_pools(plan, bank)
    return plan


def as_asked(plan: Plan) -> dict[str, Any]:
    """What `read` would make this plan from."""
    asked = {field.name: getattr(plan, field.name) for field in fields(Plan)}
    for name in ("opens", "closes"):
        asked[name] = times.to_local(asked.pop(f"{name}_at"), plan.timezone)
    late = [{"until": times.to_local(t, plan.timezone), "percent": p} for t, p in plan.late]
    return {**asked, "late": late, "extra_credit": [*plan.extra_credit]}


def following(last: Assessment, bank: Bank) -> Plan:
    """The same terms a week later, with other questions. “Homework 3” leads to “Homework 4”."""
    numbered = re.fullmatch(r"(\D*)(\d{1,2})", last.title)
    return replace(
        shift(last, 7).new,
        bank=bank.id,
        title=f"{numbered[1]}{int(numbered[2]) + 1:0{len(numbered[2])}}"
        if numbered
        else bank.title,
        instructions=bank.instructions or last.instructions,
        room_code="",
        extra_credit=(),
    )


def slots(plan: Plan, bank: Bank) -> tuple[Slot, ...]:
    return tuple(
        Slot(pool.number, pool.title, pool.points, pool.number in plan.extra_credit)
        for pool in bank.pools
        for _ in range(pool.pick)
    )


def _check_sizes(plan: Plan) -> None:
    for name, (least, most) in RANGES.items():
        if (value := getattr(plan, name)) is not None and not least <= value <= most:
            raise Invalid(f"{_label(name)} must be from {least} to {most:,}.", name)
    for name, most in LENGTHS.items():
        if len(getattr(plan, name)) > most:
            raise Invalid(f"{_label(name)} may have at most {most:,} characters.", name)


def _check_dates(plan: Plan) -> None:
    if plan.closes_at <= plan.opens_at:
        raise Invalid("It must close after it opens.", "closes")
    if plan.late and plan.kind == "exam":
        raise Invalid("Only homework can have late credit.", "late")
    if len(plan.late) > MAX_LATE_STEPS:
        raise Invalid(f"Late credit may have at most {MAX_LATE_STEPS} steps.", "late")
    before = Late(plan.closes_at, 100)
    for step in plan.late:
        if step.until <= before.until:
            raise Invalid("Late credit must end after the close, at a new time each step.", "late")
        if not 1 <= step.percent <= before.percent:
            raise Invalid("Late credit is from 1 to 100 percent, and never rises.", "late")
        before = step


def _check_pools(plan: Plan, bank: Bank) -> None:
    numbers = {pool.number for pool in bank.pools}
    if not numbers.issuperset(plan.extra_credit):
        raise Invalid(f"This bank's pools are numbered 1 to {len(numbers)}.", "extra_credit")
    if numbers == set(plan.extra_credit):
        raise Invalid("At least one pool must count towards the total.", "extra_credit")
    if bank.questions > MOST_QUESTIONS:
        raise Invalid(f"A paper may have at most {MOST_QUESTIONS} questions.", "bank")


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()
