"""Secrets that all the workers on one database share."""

import secrets

from quizgen.store.database import Database


def find_or_create(database: Database, name: str) -> str:
    database.write(
        "INSERT INTO server_secrets (name, value) VALUES (:name, :value) ON CONFLICT DO NOTHING",
        name=name,
        value=secrets.token_hex(32),
    )
    return str(
        database.read("SELECT value FROM server_secrets WHERE name = :name", name=name)[0][0]
    )
