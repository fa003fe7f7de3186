"""All SQL, one module per table, written so that SQLite and PostgreSQL both run it."""

from quizgen.store.database import Database, StoreError
from quizgen.store.opening import open_database

__all__ = ["Database", "StoreError", "open_database"]
