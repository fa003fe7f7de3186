"""LTI platforms, launches, links and the outbox of grades.

A student is named here by their id in the LMS, which `learner_identifiers` leads to the learner.
"""

STATEMENTS = (
    "CREATE TABLE lti_keys (number BIGINT PRIMARY KEY, pem TEXT NOT NULL, retired_at TEXT)",
    """CREATE TABLE lti_tickets (
        token_digest TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        expires_at TEXT NOT NULL,
        content TEXT NOT NULL
    )""",
    "CREATE INDEX lti_tickets_by_age ON lti_tickets (expires_at)",
    """CREATE TABLE lti_platforms (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        issuer TEXT NOT NULL,
        client_id TEXT NOT NULL,
        login_url TEXT NOT NULL,
        token_url TEXT NOT NULL,
        keys_url TEXT NOT NULL,
        audience TEXT NOT NULL,
        origins TEXT NOT NULL,
        deployments TEXT NOT NULL,
        is_enabled BIGINT NOT NULL DEFAULT 1,
        failures BIGINT NOT NULL DEFAULT 0,
        problem TEXT NOT NULL DEFAULT '',
        resume_at TEXT NOT NULL DEFAULT '',
        UNIQUE (issuer, client_id)
    )""",
    """CREATE TABLE lti_contexts (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        platform_id TEXT NOT NULL REFERENCES lti_platforms (id),
        lms_id TEXT NOT NULL,
        title TEXT NOT NULL,
        members_url TEXT NOT NULL DEFAULT '',
        columns_url TEXT NOT NULL DEFAULT '',
        synced_at TEXT,
        picked_at TEXT,
        look_at TEXT,
        UNIQUE (platform_id, lms_id)
    )""",
    "CREATE INDEX lti_contexts_by_course ON lti_contexts (course_id)",
    "CREATE INDEX lti_contexts_to_look_at ON lti_contexts (look_at)",
    """CREATE TABLE lti_members (
        context_id TEXT NOT NULL REFERENCES lti_contexts (id) ON DELETE CASCADE,
        subject TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        role TEXT NOT NULL,
        staff_id TEXT REFERENCES staff (id) ON DELETE SET NULL,
        PRIMARY KEY (context_id, subject)
    )""",
    "CREATE INDEX lti_members_by_subject ON lti_members (subject)",
    """CREATE TABLE lti_links (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        context_id TEXT NOT NULL REFERENCES lti_contexts (id) ON DELETE CASCADE,
        lms_id TEXT NOT NULL,
        title TEXT NOT NULL,
        item TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        goals TEXT NOT NULL,
        column_url TEXT NOT NULL,
        created_at TEXT NOT NULL,
        UNIQUE (context_id, lms_id)
    )""",
    "CREATE INDEX lti_links_by_course ON lti_links (course_id, kind, name)",
    "CREATE INDEX lti_links_by_item ON lti_links (item)",
    """CREATE TABLE lti_scores (
        link_id TEXT NOT NULL REFERENCES lti_links (id) ON DELETE CASCADE,
        subject TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        platform_id TEXT NOT NULL REFERENCES lti_platforms (id),
        given DOUBLE PRECISION,
        maximum DOUBLE PRECISION NOT NULL,
        progress TEXT NOT NULL,
        earned TEXT NOT NULL,
        version BIGINT NOT NULL DEFAULT 1,
        tries BIGINT NOT NULL DEFAULT 0,
        problem TEXT NOT NULL DEFAULT '',
        send_at TEXT,
        PRIMARY KEY (link_id, subject)
    )""",
    "CREATE INDEX lti_scores_to_send ON lti_scores (platform_id, send_at)",
    "CREATE INDEX lti_scores_by_course ON lti_scores (course_id)",
)
