"""Bringing students into a course, from a list or one at a time. The caller vouches for them."""

from collections.abc import Sequence

from quizgen.course.assessing import settling
from quizgen.course.people.comparing import Comparison, compare, nobody, updated
from quizgen.course.people.entries import MAX_LENGTH, Entry, check, tidy
from quizgen.course.people.matching import Register, doubt, surest_first
from quizgen.store import Database, learners, marks, people
from quizgen.store.people import ROSTER_SCHEMES


def preview(
    database: Database, course_id: str, entries: Sequence[Entry], only_add: bool = False
) -> Comparison:
    return compare(people.of_course(database, course_id).values(), entries, only_add)


def bring_in(
    database: Database, course_id: str, entries: Sequence[Entry], only_add: bool = False
) -> Comparison:
    """Add and update these students. Unless `only_add`, all others become inactive."""
    with settling.changing_people(database, course_id):
        # An empty course has no other row on which two imports could take turns.
        marks.lock(database, course_id)
        result = preview(database, course_id, entries, only_add)
        changed = [(before, after) for _, before, after in result.changes if before != after]
        people.save(database, course_id, (after for _, after in changed))
        people.change_identifiers(database, course_id, changed)
    return result


def find_or_make(database: Database, course_id: str, entry: Entry) -> str:
    """The id of a student who has just come from an LMS. They are active from now on.

    The entry only fills what the roster left empty. If it is in doubt who they are, they are a new
    learner, since a duplicate can be merged and two students' work cannot be parted.
    """
    entry = tidy(entry)
    entry = entry._replace(name=entry.name[:MAX_LENGTH], section=entry.section[:MAX_LENGTH])
    check(entry)
    register = Register(people.with_any(database, course_id, entry.identifiers.values()), [entry])
    candidates = register.candidates(entry)
    before = next((each for each in candidates if not doubt(entry, each)), None)
    unclaimed = {
        scheme: entry.identifiers[scheme]
        for scheme in surest_first(entry)
        if not register.owner(scheme, entry.identifiers[scheme])
        and not (before and scheme in ROSTER_SCHEMES and scheme in before.identifiers)
    }
    if before is None and not unclaimed:
        before = candidates[0]
    is_back = before is not None and before.standing != "active"
    with settling.changing_people(database, course_id) if is_back else database.transaction():
        if before is None:
            made = learners.find_or_create(database, course_id, *next(iter(unclaimed.items())))
            before = nobody()._replace(id=made)
        gaps = Entry({}) if before.name else entry._replace(identifiers={})
        after = updated(before, gaps._replace(section=before.section or entry.section))
        if after != before:
            people.save(database, course_id, [after])
        for scheme, value in unclaimed.items():
            learners.add_identifier(database, course_id, scheme, value, before.id)
    return before.id
