"""Which roster row a newcomer from an LMS may take, given that they can edit their own profile.

Canvas sends an e-mail address that nobody has confirmed. Moodle has a new address confirmed, but
by default lets a student type their own ID number. Neither lets them choose a username or, in
Canvas, a student ID.
"""

from collections.abc import Iterable

from quizgen.course.lti.messages import User
from quizgen.course.people.entries import Entry
from quizgen.course.people.matching import Register
from quizgen.store import Database
from quizgen.store.lti import members
from quizgen.store.lti.platforms import SCHEME_PREFIX, Platform
from quizgen.store.people import Person


def entries(
    database: Database, platform: Platform, known: Iterable[Person], users: Iterable[User]
) -> list[Entry]:
    """Without the identifiers that lead to a row which is not theirs to take."""
    register = Register(known, [])
    return [_entry(database, platform, register, user) for user in users]


def _entry(database: Database, platform: Platform, register: Register, user: User) -> Entry:
    entry = user.entry(platform.scheme)
    if register.owner(platform.scheme, user.subject):
        return entry
    leads = {
        scheme: register.candidates(Entry({scheme: value}, entry.name))
        for scheme, value in entry.identifiers.items()
    }

    def may_take(row: Person) -> bool:
        if platform.scheme in row.identifiers:
            return False
        agreeing = {scheme for scheme, rows in leads.items() if row in rows}
        proof = {"student_id", "email"} if user.is_on_moodle else {"student_id"}
        if "username" in agreeing or proof <= agreeing:
            return True
        is_held = any(scheme.startswith(SCHEME_PREFIX) for scheme in row.identifiers)
        return not (is_held or members.has_work(database, row.id))

    allowed = {s: value for s, value in entry.identifiers.items() if all(map(may_take, leads[s]))}
    return entry._replace(identifiers=allowed)
