"""Homework and exams, their sittings and their marks."""

STATEMENTS = (
    # A variant on a paper has no learner of its own. SQLite has no other way to drop NOT NULL.
    "DROP INDEX variants_by_learner",
    "ALTER TABLE variants RENAME COLUMN learner_id TO owner_id",
    "ALTER TABLE variants ADD COLUMN learner_id TEXT REFERENCES learners (id)",
    "UPDATE variants SET learner_id = owner_id",
    "ALTER TABLE variants DROP COLUMN owner_id",
    "CREATE INDEX variants_by_learner ON variants (learner_id) WHERE learner_id IS NOT NULL",
    "ALTER TABLE courses ADD COLUMN last_change BIGINT NOT NULL DEFAULT 0",
    """CREATE TABLE assessments (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        last_closes_at TEXT NOT NULL,
        released_at TEXT,
        settle_at TEXT,
        plan TEXT NOT NULL,
        slots TEXT NOT NULL,
        corrections TEXT NOT NULL DEFAULT '[]',
        bank_toml TEXT NOT NULL
    )""",
    "CREATE INDEX assessments_by_course ON assessments (course_id)",
    "CREATE INDEX assessments_by_close ON assessments (last_closes_at)",
    "CREATE INDEX assessments_to_settle ON assessments (settle_at)",
    """CREATE TABLE allowances (
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        learner_id TEXT NOT NULL REFERENCES learners (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        opens_at TEXT,
        closes_at TEXT,
        extra_minutes BIGINT NOT NULL,
        is_excused BIGINT NOT NULL,
        PRIMARY KEY (assessment_id, learner_id)
    )""",
    """CREATE TABLE announcements (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        created_at TEXT NOT NULL,
        text TEXT NOT NULL
    )""",
    "CREATE INDEX announcements_in_order ON announcements (assessment_id, created_at)",
    # One with no learner is a paper that was drawn ahead.
    """CREATE TABLE sittings (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        assessment_id TEXT NOT NULL REFERENCES assessments (id),
        kind TEXT NOT NULL,
        edition TEXT NOT NULL,
        learner_id TEXT REFERENCES learners (id),
        started_at TEXT,
        due_at TEXT,
        deadline TEXT,
        saved_at TEXT,
        finished_at TEXT,
        shown_at TEXT,
        set_aside_at TEXT,
        points DOUBLE PRECISION NOT NULL DEFAULT 0
    )""",
    """CREATE UNIQUE INDEX one_sitting_each ON sittings (assessment_id, learner_id)
        WHERE set_aside_at IS NULL""",
    "CREATE INDEX sittings_by_assessment ON sittings (assessment_id, learner_id, id)",
    "CREATE INDEX sittings_by_learner ON sittings (learner_id, deadline)",
    """CREATE TABLE questions (
        variant_id TEXT PRIMARY KEY REFERENCES variants (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        sitting_id TEXT NOT NULL REFERENCES sittings (id),
        number BIGINT NOT NULL,
        draw BIGINT NOT NULL,
        template TEXT NOT NULL,
        score DOUBLE PRECISION NOT NULL,
        points DOUBLE PRECISION NOT NULL,
        override DOUBLE PRECISION,
        unreadable BIGINT NOT NULL,
        revision BIGINT,
        saved_at TEXT,
        answers TEXT NOT NULL,
        verdicts TEXT NOT NULL,
        UNIQUE (sitting_id, number, draw)
    )""",
    """CREATE TABLE saves (
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        number BIGINT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        answers TEXT NOT NULL,
        PRIMARY KEY (variant_id, number)
    )""",
    """CREATE TABLE marks (
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        learner_id TEXT NOT NULL REFERENCES learners (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        status TEXT NOT NULL,
        points DOUBLE PRECISION,
        out_of DOUBLE PRECISION NOT NULL,
        change BIGINT NOT NULL,
        changed_at TEXT NOT NULL,
        PRIMARY KEY (assessment_id, learner_id)
    )""",
    "CREATE INDEX marks_by_change ON marks (course_id, change)",
)
