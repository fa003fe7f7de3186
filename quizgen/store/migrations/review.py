"""Students' queries, and the log of regrades."""

STATEMENTS = (
    # An unreadable answer has a row here only once it has been dealt with.
    """CREATE TABLE queries (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        part TEXT NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        created_at TEXT NOT NULL,
        reply TEXT NOT NULL,
        closed_at TEXT,
        closed_by TEXT NOT NULL
    )""",
    "CREATE UNIQUE INDEX one_open_query ON queries (variant_id, part) WHERE closed_at IS NULL",
    "CREATE INDEX queries_by_variant ON queries (variant_id)",
    "CREATE INDEX queries_by_course ON queries (course_id, closed_at)",
    "CREATE INDEX unreadable_questions ON questions (course_id) WHERE unreadable > 0",
    """CREATE TABLE regrades (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        number BIGINT NOT NULL,
        created_at TEXT NOT NULL,
        actor_id TEXT NOT NULL,
        actor_name TEXT NOT NULL,
        summary TEXT NOT NULL,
        reason TEXT NOT NULL,
        gained BIGINT NOT NULL,
        lost BIGINT NOT NULL,
        spared BIGINT NOT NULL,
        remedy TEXT NOT NULL,
        old_bank_toml TEXT,
        UNIQUE (assessment_id, number)
    )""",
    """CREATE TABLE regraded_marks (
        regrade_id TEXT NOT NULL REFERENCES regrades (id) ON DELETE CASCADE,
        sitting_id TEXT NOT NULL REFERENCES sittings (id) ON DELETE CASCADE,
        number BIGINT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        points_before DOUBLE PRECISION NOT NULL,
        points_earned DOUBLE PRECISION NOT NULL,
        points_after DOUBLE PRECISION NOT NULL,
        PRIMARY KEY (regrade_id, sitting_id, number)
    )""",
    "CREATE INDEX regraded_marks_by_sitting ON regraded_marks (sitting_id)",
    """CREATE TABLE replaced_variants (
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        regrade_id TEXT NOT NULL REFERENCES regrades (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        content TEXT NOT NULL,
        PRIMARY KEY (variant_id, regrade_id)
    )""",
)
