"""Our own key: made on first use, published, and replaced on request."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from functools import lru_cache
from typing import Any

from joserfc import jwt
from joserfc.jwk import RSAKey

from quizgen.store import Database
from quizgen.store.lti import keys

STILL_PUBLISHED = timedelta(days=7)
"""How long a replaced key is, for an LMS that has yet to check what it signed."""
TOKEN_SECONDS = 300


def sign(database: Database, claims: Mapping[str, Any]) -> str:
    key, now = _keys(database)[0], int(database.now().timestamp())
    # Dated a little early, since Moodle and Canvas refuse a token from their own future.
    times = {"iat": now - 30, "exp": now + TOKEN_SECONDS, "jti": secrets.token_hex(16)}
    return jwt.encode({"alg": "RS256", "kid": key.thumbprint()}, {**claims, **times}, key)


def public_keys(database: Database) -> dict[str, Any]:
    usage = {"alg": "RS256", "use": "sig"}
    published = (key.as_dict(False, kid=key.thumbprint(), **usage) for key in _keys(database))
    return {"keys": [*published]}


def rotate(database: Database, withdraw_old: bool = False) -> str:
    """Sign with a new key from now on. Give its id."""
    last = max((number for number, _ in keys.newest_first(database, STILL_PUBLISHED)), default=0)
    keys.add(database, last + 1, _new_pem(), timedelta() if withdraw_old else STILL_PUBLISHED)
    return _keys(database)[0].thumbprint()


def _keys(database: Database) -> list[RSAKey]:
    while not (stored := keys.newest_first(database, STILL_PUBLISHED)):
        keys.add(database, 1, _new_pem(), STILL_PUBLISHED)
    return [_load(pem) for _, pem in stored]


def _new_pem() -> str:
    return RSAKey.generate_key(2048).as_pem(private=True).decode()


@lru_cache(maxsize=16)
def _load(pem: str) -> RSAKey:
    """Checking a private key takes tens of milliseconds."""
    return RSAKey.import_key(pem)
