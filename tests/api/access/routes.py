"""Reads routes.txt."""

import json
import re
from pathlib import Path
from typing import NamedTuple

# Ada is the student whose things the lines name, and Bob is her classmate.
OURS = ("guest", "ada", "bob", "assistant", "instructor", "lms key", "instructor's key")
THEIRS = ("their student", "their instructor", "their instructor's key")
ROLES = ("nobody", *OURS, *THEIRS)
GROUPS = {
    "anyone": ROLES,
    "any browser": tuple(role for role in ROLES if not role.endswith("key")),
    "no one": (),
    "ada": ("ada",),
    "our students": ("ada", "bob"),
    "any student": ("ada", "bob", "their student"),
    "our learners": ("ada", "bob", "guest"),
    "any learner": ("ada", "bob", "guest", "their student"),
    "our instructor": ("instructor",),
    "any instructor": ("instructor", "their instructor"),
    "our staff": ("instructor", "assistant"),
    "any staff": ("instructor", "assistant", "their instructor"),
    "our instructor's key": ("instructor's key",),
    "any instructor's key": ("instructor's key", "their instructor's key"),
    "our keys": ("instructor's key", "lms key"),
    "any key": ("instructor's key", "lms key", "their instructor's key"),
}
_LINE = re.compile(r'(\w+) (\S+)(?: @(\w+))?(?: ([{"].*?))?(?: -> (\d+))?')


class Line(NamedTuple):
    allowed: tuple[str, ...]
    method: str
    address: str
    moment: str = "usual"
    body: object = None
    status: int | None = None

    def __str__(self):
        return f"{self.method} {self.address}"

    @property
    def is_rest(self):
        return self.address.startswith("/api/")


def _read():
    allowed = ()
    for text in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if text.startswith("["):
            allowed = GROUPS[text.strip("[]")]
        elif text and not text.startswith("#"):
            method, address, moment, body, status = _LINE.fullmatch(text).groups()
            body, status = body and json.loads(body), status and int(status)
            yield Line(allowed, method, address, moment or "usual", body, status)


LINES = [*_read()]
