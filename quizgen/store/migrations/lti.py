"""LTI platforms, launches, links and the outbox of grades."""

STATEMENTS: tuple[str, ...] = ()
