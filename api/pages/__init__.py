"""Pages for people, rendered on the server."""

from flask import Flask

from quizgen.render.html import question_html, to_html, to_inline_html

from . import assets, docs, practice
from .layout import page

__all__ = ["page", "register"]


def register(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for to_safe_html in (question_html, to_html, to_inline_html):
        app.add_template_filter(to_safe_html)
    for module in (assets, docs, practice):
        app.register_blueprint(module.blueprint)
