"""A bank's TOML as plain data to edit. It keeps everything but comments and layout."""

from typing import Any

from quizgen.banks import toml_text
from quizgen.banks.table import field_name

Outline = dict[str, Any]

_LISTS = ("pool", "question", "templates", "outcomes", "topics", "options")


def read_outline(toml: str) -> Outline:
    """Of a bank that has once been read. What may be written in two ways comes in one."""
    return {"pool": [], **_tidied(toml_text.parse(toml, "The bank"))}


def has_comments(toml: str) -> bool:
    return toml.count("#") > toml_text.write(read_outline(toml)).count("#")


def _tidied(table: Outline) -> Outline:
    tidy = {field_name(name): value for name, value in table.items()}
    for name, value in tidy.items():
        if name in _LISTS and not isinstance(value, list):
            tidy[name] = value = [value]
        if name in ("pool", "question"):
            tidy[name] = [*map(_tidied, value)]
        elif name == "parts":
            tidy[name] = {part: _tidied(marking) for part, marking in value.items()}
        elif name == "tolerance":
            tidy[name] = _tidied(value)
    return tidy
