"""Keeps a reply that holds a secret unreadable while it is stored for an Idempotency-Key.

It is sealed with the caller's API key, of which the database has only a digest.
"""

import hmac
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet


def seal(text: str, api_key: str) -> str:
    return _cipher(api_key).encrypt(text.encode()).decode()


def unseal(sealed: str, api_key: str) -> str:
    return _cipher(api_key).decrypt(sealed).decode()


def _cipher(api_key: str) -> Fernet:
    return Fernet(urlsafe_b64encode(hmac.digest(api_key.encode(), b"reply", "sha256")))
