"""Telling everyone who sits an assessment something, even while they work."""

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Closed, Invalid, NotFound
from quizgen.store import Database, announcements, assessments
from quizgen.store.announcements import Announcement
from quizgen.store.assessments import Assessment

MAX_LENGTH = 2000
MOST = 100


def announce(database: Database, actor: Actor, assessment: Assessment, text: str) -> Announcement:
    """`text` is Markdown. Sending the latest again adds nothing, so a double click is harmless."""
    require(actor, Right.ASSIST)
    text = text.replace("\r\n", "\n").strip()
    if not 1 <= len(text) <= MAX_LENGTH:
        raise Invalid(f"An announcement needs from 1 to {MAX_LENGTH:,} characters.", "text")
    with database.transaction():
        assessments.lock(database, assessment.id)
        earlier = announcements.oldest_first(database, assessment.id)
        if earlier and earlier[-1].text == text:
            return earlier[-1]
        if len(earlier) >= MOST:
            raise Closed(f"This {assessment.kind} has {MOST} announcements, which is the limit.")
        return announcements.add(database, assessment, text)


def withdraw(
    database: Database, actor: Actor, assessment: Assessment, announcement_id: str
) -> Announcement:
    require(actor, Right.ASSIST)
    for each in announcements.oldest_first(database, assessment.id):
        if each.id == announcement_id:
            announcements.delete(database, assessment.id, each.id)
            return each
    raise NotFound(f"This {assessment.kind} has no such announcement. It may have been withdrawn.")
