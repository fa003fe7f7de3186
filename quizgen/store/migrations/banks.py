"""A course's own banks, and what it has published for practice."""

STATEMENTS: tuple[str, ...] = ()
