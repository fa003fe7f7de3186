"""The schema, as a numbered list of changes. Add to the end; never edit one that was released.

Times are ISO 8601 text in UTC, which sorts correctly. Ids are random text.
"""

from quizgen.store.migrations import assessments, banks, first, lti, people, review

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    first.STATEMENTS,
    tuple(sql for part in (people, banks, assessments, review, lti) for sql in part.STATEMENTS),
)
