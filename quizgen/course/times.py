"""Between the local times that people write and read, and the UTC text that is stored."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from quizgen.course.errors import Invalid
from quizgen.errors import quoted, suggest
from quizgen.store.values import time_text

YEARS = range(1971, 3000)


@cache
def zone_names() -> dict[str, str]:
    """By their lower case."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


def zone_name(typed: str) -> str:
    """As the IANA spells it."""
    if name := zone_names().get(typed.strip().lower().replace(" ", "_")):
        return name
    advice = suggest(typed, zone_names().values())
    raise Invalid(f"There is no IANA time zone {quoted(typed)}. {advice}", "timezone")


def to_utc(local: str, zone: str, field: str | None = None) -> str:
    """A time with an offset of its own stands as it is."""
    try:
        moment = datetime.fromisoformat(local.strip())
    except ValueError:
        moment = None
    if moment is None or moment.year not in YEARS or not re.search(r"\d[Tt ]\d", local):
        raise Invalid(f"{quoted(local)} is not a date and time, like 2027-12-17T09:00.", field)
    if moment.tzinfo is None:
        moment, second = (moment.replace(tzinfo=ZoneInfo(zone), fold=fold) for fold in (0, 1))
        if moment.utcoffset() != second.utcoffset():
            raise Invalid(_why_unclear(moment, second), field)
    return time_text(moment.astimezone(UTC))


def to_local(utc: str, zone: str) -> str:
    """Text that `to_utc` reads as the same moment."""
    moment = in_zone(utc, zone)
    is_repeated = moment.utcoffset() != moment.replace(fold=1 - moment.fold).utcoffset()
    precision = "auto" if moment.second or moment.microsecond else "minutes"
    return (moment if is_repeated else moment.replace(tzinfo=None)).isoformat(timespec=precision)


def in_zone(utc: str, zone: str) -> datetime:
    return datetime.fromisoformat(utc).astimezone(ZoneInfo(zone or "UTC"))


def spelt(utc: str, zone: str) -> str:
    """Like “Thu 17 Dec 2020, 09:00 MST”."""
    moment = in_zone(utc, zone)
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M %Z}"


def later(utc: str, by: timedelta) -> str:
    return time_text(datetime.fromisoformat(utc) + by) if by else utc


def between(earlier: str, later: str) -> timedelta:
    return datetime.fromisoformat(later) - datetime.fromisoformat(earlier)


def _why_unclear(first: datetime, second: datetime) -> str:
    when = f"{first:%H:%M} on {first.day} {first:%B %Y}"
    if first.timestamp() > second.timestamp():
        return f"{when} is skipped in {first.tzinfo}, when the clocks go forward. Choose another."
    written = " or ".join(each.isoformat(timespec="minutes") for each in (first, second))
    return (
        f"{when} happens twice in {first.tzinfo}, when the clocks go back. "
        f"Choose another time, or write {written}."
    )
