"""Reading an LMS's JSON, in which any field may be missing or of any type."""

from collections.abc import Mapping
from typing import Any

from quizgen.course.lti.addresses import MAX_LENGTH

Document = Mapping[str, Any]


def whole(found: object) -> Document:
    return found if isinstance(found, dict) else {}


def part(document: Document, name: str) -> Document:
    return whole(document.get(name))


def parts(found: object) -> list[Document]:
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def exact(document: Document, name: str, most: int = 255) -> str:
    """An id, or empty if there is none that we can keep as it is."""
    found = document.get(name)
    text = str(found) if type(found) in (str, int) else ""
    return text if len(text) <= most and text.isprintable() else ""


def address(document: Document, name: str) -> str:
    return exact(document, name, MAX_LENGTH)


def words(document: Document, name: str, most: int = 200) -> str:
    """Text for people, tidied and cut to length."""
    found = document.get(name)
    line = " ".join(found[: 10 * most].split()) if isinstance(found, str) else ""
    return "".join(filter(str.isprintable, line))[:most].strip()


def texts(document: Document, name: str) -> list[str]:
    """One text counts as a list of one."""
    found = document.get(name)
    return [each for each in (found if isinstance(found, list) else [found]) if type(each) is str]
