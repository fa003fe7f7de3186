"""A course's staff, and what a roster says of its learners."""

STATEMENTS = (
    "ALTER TABLE courses ADD COLUMN timezone TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE learners ADD COLUMN name TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE learners ADD COLUMN given_name TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE learners ADD COLUMN family_name TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE learners ADD COLUMN section TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE learners ADD COLUMN standing TEXT NOT NULL DEFAULT 'guest'",
    "ALTER TABLE learners ADD COLUMN extra_percent BIGINT NOT NULL DEFAULT 0",
    "CREATE INDEX learners_by_course ON learners (course_id, standing)",
    # Of several in one scheme, grade files use the one that is not a spare.
    "ALTER TABLE learner_identifiers ADD COLUMN is_spare BIGINT NOT NULL DEFAULT 0",
    "CREATE INDEX identifiers_in_any_case ON learner_identifiers (course_id, LOWER(value))",
    # The member of staff who made it, or who made the key that did. Empty if none did.
    "ALTER TABLE api_keys ADD COLUMN made_by TEXT NOT NULL DEFAULT ''",
    """CREATE TABLE personal_links (
        token_digest TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        learner_id TEXT NOT NULL REFERENCES learners (id),
        created_at TEXT NOT NULL,
        expires_at TEXT,
        made_by TEXT NOT NULL,
        used_at TEXT
    )""",
    "CREATE INDEX personal_links_by_learner ON personal_links (learner_id)",
    """CREATE TABLE staff (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    )""",
    """CREATE TABLE staff_tokens (
        token_digest TEXT NOT NULL,
        staff_id TEXT NOT NULL REFERENCES staff (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        kind TEXT NOT NULL,
        expires_at TEXT NOT NULL,
        made_by TEXT NOT NULL,
        PRIMARY KEY (token_digest, staff_id)
    )""",
)
