"""What each of a course's tables holds, and so what a download, a copy and a purge do with it.

A test fails if a table with a `course_id` is missing here.
"""

import re
from typing import NamedTuple


class Table(NamedTuple):
    about: str
    """For the download's README. Empty if it is only for signing in, and is not downloaded."""
    json: str = ""
    """The columns that hold JSON, with spaces between."""
    is_setup: bool = False
    """Whether it stays when only the students are purged."""
    is_copied: bool = False
    """Whether next year's course gets its rows as they are."""


SECRET_COLUMN = re.compile("digest|secret|token|nonce|private")

TABLES = {
    "api_keys": Table("The names and roles of API keys.", is_setup=True),
    "course_links": Table("The names of links for practice.", is_setup=True),
    "staff": Table("Instructors and assistants.", is_setup=True),
    "staff_tokens": Table("", is_setup=True),
    "private_links": Table(""),
    "personal_links": Table(""),
    "replies": Table(""),
    "learners": Table("Students: their names, sections, standing and extra time."),
    "learner_identifiers": Table("Their student numbers, usernames and other identifiers."),
    "course_banks": Table("The course's own banks, as TOML.", is_setup=True, is_copied=True),
    "publications": Table("What students may practise.", is_setup=True, is_copied=True),
    "assessments": Table(
        "Homework and exams, each with its policies, its bank and its corrections.",
        "plan slots corrections",
        is_setup=True,
    ),
    "allowances": Table("Extensions, extra minutes and excusals."),
    "announcements": Table("What the class was told during an assessment."),
    "sittings": Table("Papers. One with no `learner_id` was drawn ahead and never claimed."),
    "variants": Table("Every question that was issued, whole, with its key.", "ladder content"),
    "questions": Table(
        "Each variant on a paper, with the answers that count and their points.",
        "answers verdicts",
    ),
    "saves": Table("Every save of an exam's answers.", "answers"),
    "submissions": Table("Every attempt at homework or practice.", "answers verdicts"),
    "marks": Table("The marks that were given out, as the feed of changes has them."),
    "queries": Table("Students' queries and unreadable answers, with the staff's replies."),
    "regrades": Table("The log of regrades.", "remedy"),
    "regraded_marks": Table("Each question's points before and after a regrade."),
    "replaced_variants": Table("Variants as they were before their keys changed.", "content"),
    "drills": Table("Which variants were practice, and how each went."),
    "seen": Table("Fingerprints of the practice questions that each student has had."),
    "standings": Table("Each student's mastery of each template, and when it is due for review."),
    "mistakes": Table("The named mistakes that each student made in practice."),
    "lesson_entries": Table("Students' predictions, notes and runs in lessons.", "content"),
    # These go with the students, or the LMS would bring its class list back.
    "lti_contexts": Table("The LMS courses that are connected to this one."),
    "lti_members": Table("Each person's role in them, by their id in the LMS."),
    "lti_links": Table("What each link in the LMS leads to.", "goals"),
    "lti_scores": Table("The scores that were sent to the LMS, or are waiting to be.", "earned"),
}
