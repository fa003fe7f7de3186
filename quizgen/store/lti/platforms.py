"""Registrations: one for each LMS that may launch us."""

import json
from typing import NamedTuple

from quizgen.store.database import Database, Row
from quizgen.store.values import to_json

SCHEME_PREFIX = "lti:"


class Platform(NamedTuple):
    id: str
    name: str
    issuer: str
    client_id: str
    login_url: str
    token_url: str
    keys_url: str
    audience: str
    """Of our requests for an access token."""
    origins: tuple[str, ...]
    """All that we may call, and that may frame us."""
    deployments: tuple[str, ...]
    is_enabled: bool = True
    failures: int = 0
    """How many times running it could not be reached."""
    problem: str = ""
    resume_at: str = ""

    @property
    def scheme(self) -> str:
        """Of its students' identifiers."""
        return SCHEME_PREFIX + self.id


_SELECT = f"SELECT {', '.join(Platform._fields)} FROM lti_platforms"


def add(database: Database, platform: Platform) -> bool:
    """Unless its issuer and client id are registered already."""
    return bool(
        database.write(
            """INSERT INTO lti_platforms (id, name, issuer, client_id, login_url, token_url,
                keys_url, audience, origins, deployments)
            VALUES (:id, :name, :issuer, :client_id, :login_url, :token_url,
                :keys_url, :audience, :origins, :deployments) ON CONFLICT DO NOTHING""",
            **_row(platform),
        )
    )


def lock(database: Database, platform_id: str) -> Platform:
    database.write("UPDATE lti_platforms SET name = name WHERE id = :id", id=platform_id)
    return get(database, platform_id)


def save(database: Database, platform: Platform) -> None:
    """Call `lock` first."""
    database.write(
        """UPDATE lti_platforms SET name = :name, login_url = :login_url, token_url = :token_url,
            keys_url = :keys_url, audience = :audience, origins = :origins,
            deployments = :deployments, is_enabled = :is_enabled
        WHERE id = :id""",
        **_row(platform),
    )


def get(database: Database, platform_id: str) -> Platform:
    return _load(database.read(_SELECT + " WHERE id = :id", id=platform_id)[0])


def every(database: Database) -> list[Platform]:
    return [*map(_load, database.read(_SELECT + " ORDER BY name, id"))]


def of_issuer(database: Database, issuer: str) -> list[Platform]:
    return [*map(_load, database.read(_SELECT + " WHERE issuer = :issuer", issuer=issuer))]


def with_work(database: Database) -> list[Platform]:
    """Those with a score to send, or a course to look at, by now."""
    rows = database.read(
        _SELECT
        + """ WHERE is_enabled = 1 AND resume_at <= :now AND (
            EXISTS (SELECT 1 FROM lti_scores
                WHERE platform_id = lti_platforms.id AND send_at <= :now)
            OR id IN (SELECT platform_id FROM lti_contexts WHERE look_at <= :now))""",
        now=database.timestamp(),
    )
    return [*map(_load, rows)]


def set_outage(
    database: Database, platform_id: str, failures: int, problem: str, resume_at: str
) -> None:
    database.write(
        """UPDATE lti_platforms SET failures = :failures, problem = :problem, resume_at = :resume_at
        WHERE id = :id""",
        id=platform_id,
        failures=failures,
        problem=problem,
        resume_at=resume_at,
    )


def _row(platform: Platform) -> dict[str, object]:
    lists = {"origins": to_json(platform.origins), "deployments": to_json(platform.deployments)}
    return {**platform._asdict(), **lists, "is_enabled": int(platform.is_enabled)}


def _load(row: Row) -> Platform:
    origins, deployments = (tuple(json.loads(text)) for text in row[8:10])
    return Platform._make((*row[:8], origins, deployments, bool(row[10]), *row[11:]))
