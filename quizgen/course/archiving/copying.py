"""Next year's course: this one's assessments, banks and instructors, with none of its students."""

from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from quizgen.course.access import Actor, Right, require
from quizgen.course.archiving import shifting
from quizgen.course.archiving.shifting import MAX_DAYS, Shifted
from quizgen.course.archiving.tables import TABLES
from quizgen.course.assessing import settling
from quizgen.course.assessing.windows import window
from quizgen.course.banking import publishing
from quizgen.course.errors import Invalid
from quizgen.course.people import team
from quizgen.course.people.credentials import tidy_name
from quizgen.course.site import Site
from quizgen.store import Database, assessments, courses, staff, whole_course
from quizgen.store.assessments import Assessment
from quizgen.store.staff import Staff
from quizgen.store.values import new_id


class Copy(NamedTuple):
    id: str
    name: str
    assessments: list[Shifted]
    instructors: dict[str, Staff]
    """By their ids in the old course."""


def dates(
    database: Database, actor: Actor, starts: date | None = None, days: int | None = None
) -> list[Shifted]:
    """As a copy would have them. `starts` is the day on which the first assessment is to open."""
    require(actor, Right.RUN)
    every = assessments.of_course(database, actor.course_id)
    first = shifting.first_date(every)
    if first is None:
        return []
    if days is None and starts:
        days = (starts - first).days
    elif days is None or starts:
        raise Invalid("Give either the new first date or a number of days.", "starts")
    if abs(days) > MAX_DAYS:
        raise Invalid("Dates can move by at most 20 years.", "starts" if starts else "days")
    moved = (shifting.shift(each, days) for each in every)
    return [each._replace(notes=[*each.notes, *left_behind(each.old)]) for each in moved]


def suggested_start(database: Database, course_id: str) -> date | None:
    """The same weekday, in the next year in which it is still to come."""
    first = shifting.first_date(assessments.of_course(database, course_id))
    if first is None:
        return None
    years = max((database.now().date() - first).days // shifting.A_YEAR, 0) + 1
    return first + timedelta(years * shifting.A_YEAR)


def copy(
    site: Site, actor: Actor, name: str, starts: date | None = None, days: int | None = None
) -> Copy:
    database = site.database
    moved, name = dates(database, actor, starts, days), tidy_name(name, "course")
    with database.transaction():
        course_id = team.add_course(database, name)
        old = courses.find(database, actor.course_id)
        courses.set_timezone(database, course_id, old.timezone if old else "")
        for table in (table for table, fate in TABLES.items() if fate.is_copied):
            whole_course.copy(database, table, actor.course_id, course_id)
        instructors = {
            member.id: staff.add(database, course_id, member.name, member.role)
            for member in staff.of_course(database, actor.course_id)
            if member.role == "instructor"
        }
        copies = [each._replace(new=set_again(database, course_id, each.new)) for each in moved]
        publishing.withdraw_risks(site, course_id)
    return Copy(course_id, name, copies, instructors)


def set_again(database: Database, course_id: str, moved: Assessment) -> Assessment:
    """`moved` is a stored one, with its new dates."""
    new = replace(
        moved,
        id=new_id(),
        course_id=course_id,
        last_closes_at=window(moved).closes_at,
        released_at=None,
        corrections=(),
    )
    assessments.save(database, new, assessments.bank_toml(database, moved.id))
    settling.settle(database, new)
    return new


def left_behind(assessment: Assessment) -> list[str]:
    """A correction mends marks and not the question, which next year's class would meet again."""
    listed = "; ".join(each["summary"] for each in assessment.corrections)
    return [f"Corrections are not copied, so mend the questions. {listed}."] if listed else []
