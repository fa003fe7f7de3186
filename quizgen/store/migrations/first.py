"""Format 1: courses, keys, practice and lessons."""

STATEMENTS = (
    """CREATE TABLE server_secrets (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    )""",
    """CREATE TABLE courses (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL
    )""",
    """CREATE TABLE api_keys (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        token_digest TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    )""",
    """CREATE TABLE course_links (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        token_digest TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    )""",
    """CREATE TABLE learners (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        counted_since TEXT NOT NULL DEFAULT '',
        actions BIGINT NOT NULL DEFAULT 0
    )""",
    # The reference is deferred so that claiming an identifier can decide who creates the learner.
    """CREATE TABLE learner_identifiers (
        course_id TEXT NOT NULL REFERENCES courses (id),
        scheme TEXT NOT NULL,
        value TEXT NOT NULL,
        learner_id TEXT NOT NULL REFERENCES learners (id) DEFERRABLE INITIALLY DEFERRED,
        PRIMARY KEY (course_id, scheme, value)
    )""",
    "CREATE INDEX identifiers_by_learner ON learner_identifiers (learner_id, scheme, value)",
    """CREATE TABLE private_links (
        learner_id TEXT PRIMARY KEY REFERENCES learners (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        course_link_id TEXT REFERENCES course_links (id),
        token_digest TEXT NOT NULL UNIQUE
    )""",
    """CREATE TABLE variants (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        max_attempts BIGINT,
        ladder TEXT NOT NULL,
        hints_shown BIGINT NOT NULL DEFAULT 0,
        created_at TEXT NOT NULL,
        closed_at TEXT,
        content TEXT NOT NULL
    )""",
    "CREATE INDEX variants_by_learner ON variants (learner_id)",
    """CREATE TABLE submissions (
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        attempt BIGINT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        answers TEXT NOT NULL,
        answers_digest TEXT NOT NULL,
        score DOUBLE PRECISION NOT NULL,
        verdicts TEXT NOT NULL,
        created_at TEXT NOT NULL,
        PRIMARY KEY (variant_id, attempt),
        UNIQUE (variant_id, answers_digest)
    )""",
    """CREATE TABLE drills (
        variant_id TEXT PRIMARY KEY REFERENCES variants (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        bank TEXT NOT NULL,
        number BIGINT NOT NULL,
        outcome TEXT NOT NULL
    )""",
    "CREATE INDEX drills_in_order ON drills (learner_id, template, bank, number)",
    """CREATE TABLE seen (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        fingerprint TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        PRIMARY KEY (learner_id, fingerprint)
    )""",
    """CREATE TABLE standings (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        recent TEXT NOT NULL,
        practised_at TEXT NOT NULL,
        due_at TEXT NOT NULL,
        card TEXT NOT NULL,
        PRIMARY KEY (learner_id, template)
    )""",
    """CREATE TABLE mistakes (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        name TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        feedback TEXT NOT NULL,
        questions BIGINT NOT NULL,
        last_made_at TEXT NOT NULL,
        PRIMARY KEY (learner_id, template, name)
    )""",
    """CREATE TABLE lesson_entries (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        lesson TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        times BIGINT NOT NULL DEFAULT 1,
        created_at TEXT NOT NULL,
        content TEXT NOT NULL,
        PRIMARY KEY (learner_id, lesson, kind, name)
    )""",
    """CREATE TABLE lesson_runs (
        id TEXT PRIMARY KEY,
        created_at TEXT NOT NULL,
        bytes BIGINT NOT NULL DEFAULT 0,
        job TEXT NOT NULL,
        findings TEXT,
        content TEXT
    )""",
    "CREATE INDEX lesson_runs_waiting ON lesson_runs (bytes, created_at, id)",
    """CREATE TABLE replies (
        api_key_id TEXT NOT NULL REFERENCES api_keys (id),
        idempotency_key TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        request_digest TEXT NOT NULL,
        created_at TEXT NOT NULL,
        status BIGINT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (api_key_id, idempotency_key)
    )""",
    "CREATE INDEX replies_by_age ON replies (created_at)",
)
