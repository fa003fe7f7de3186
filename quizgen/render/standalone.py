"""Pieces of the HTML pages that need no other file: the preview, and printed papers and keys."""

from base64 import b64encode
from collections.abc import Iterable

from quizgen.render import ASSETS
from quizgen.render.html import to_inline_html

_FONT = "stix-two-math.woff2"


def embedded_css() -> str:
    """`question.css`, with its font inside it."""
    css = (ASSETS / "question.css").read_text(encoding="utf-8")
    return css.replace(_FONT, data_url("font/woff2", (ASSETS / _FONT).read_bytes()))


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def headed(heading: str, html: str) -> str:
    return html and f"<h3>{heading}</h3>{html}"


def listed(tag: str, items: Iterable[str]) -> str:
    html = "".join(f"<li>{item}</li>" for item in items)
    return html and f"<{tag}>{html}</{tag}>"


def mistakes_html(mistakes: Iterable[tuple[str, str]]) -> str:
    """From each wrong answer as HTML, and its feedback as Markdown."""
    return listed("ul", (f"Not {wrong}: {to_inline_html(why)}" for wrong, why in mistakes))
