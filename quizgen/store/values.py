"""The forms in which ids, times, documents and digests are stored."""

import hashlib
import json
import secrets
from datetime import datetime

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


def new_id(length: int = 24) -> str:
    return secrets.token_hex(length // 2)


def time_text(moment: datetime) -> str:
    """`moment` is in UTC."""
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def to_json(value: object) -> str:
    return _ENCODER.encode(value)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
