"""Students' queries, and the log of regrades."""

STATEMENTS: tuple[str, ...] = ()
