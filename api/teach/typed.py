"""Whole numbers and local times, between a form's controls and what the course's rules take."""

import re
from collections.abc import Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from quizgen.course import times
from quizgen.course.errors import Invalid
from quizgen.errors import quoted


def whole(form: Mapping[str, str], name: str) -> int | None:
    """None if it was left empty."""
    text = form.get(name, "").strip()
    if text and not re.fullmatch("-?[0-9]{1,12}", text):
        raise Invalid(f"{quoted(text)} is not a whole number that can be used here.", name)
    return int(text) if text else None


def local_time(form: Mapping[str, str], name: str, zone: str) -> str:
    """Empty if it was left so. A time that happens twice gets the offset that was chosen."""
    text = form.get(name, "").strip()
    if both := readings(text, zone):
        if (fold := form.get(f"{name}_fold")) not in ("0", "1"):
            raise Invalid(
                f"{both[0]:%H:%M} on {both[0].day} {both[0]:%B %Y} happens twice in "
                f"{both[0].tzinfo}, when the clocks go back. Say which you mean.",
                f"{name}_fold",
            )
        return both[int(fold)].isoformat()
    if text:
        times.to_utc(text, times.zone_name(zone), name)
    return text


def time_fields(name: str, utc: str | None, zone: str) -> dict[str, str]:
    """What `local_time` reads as this moment."""
    if utc is None:
        return {}
    moment = times.in_zone(utc, zone)
    text = moment.replace(tzinfo=None).isoformat(timespec="milliseconds")
    fields = {name: text.removesuffix(".000").removesuffix(":00")}
    return fields | ({f"{name}_fold": str(moment.fold)} if readings(text, zone) else {})


def readings(text: str, zone: str) -> list[datetime]:
    """The two moments that a local time could be, or none unless it happens twice."""
    try:
        local, place = datetime.fromisoformat(text), ZoneInfo(times.zone_name(zone))
    except ValueError:
        return []
    if local.tzinfo or local.year not in times.YEARS:
        return []
    first, second = (local.replace(tzinfo=place, fold=fold) for fold in (0, 1))
    return [first, second] if first.timestamp() < second.timestamp() else []
