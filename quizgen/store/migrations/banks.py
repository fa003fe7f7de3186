"""A course's own banks, and what it has published for practice."""

STATEMENTS = (
    """CREATE TABLE course_banks (
        course_id TEXT NOT NULL REFERENCES courses (id),
        id TEXT NOT NULL,
        revision TEXT NOT NULL,
        changed_at TEXT NOT NULL,
        toml TEXT NOT NULL,
        PRIMARY KEY (course_id, id)
    )""",
    """CREATE TABLE publications (
        course_id TEXT NOT NULL REFERENCES courses (id),
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (course_id, kind, name)
    )""",
)
