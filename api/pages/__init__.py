"""Pages for people, rendered on the server."""

from flask import Flask

from quizgen.course import mastery
from quizgen.outcomes import OUTCOMES, TOPICS
from quizgen.render.html import question_html, to_html, to_inline_html

from . import assets, catalog, docs, identity, inputs, lessons, practice, progress, visitor
from .layout import page

__all__ = ["page", "register"]


def register(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        TOPICS=TOPICS, OUTCOMES=OUTCOMES, NEEDED=mastery.NEEDED, OUT_OF=mastery.OUT_OF
    )
    for helper in (question_html, to_html, to_inline_html, inputs.spoken, progress.in_words):
        app.add_template_filter(helper)
    app.add_template_global(visitor.csrf_token)
    app.after_request(visitor.set_cookie)
    for module in (assets, catalog, docs, identity, lessons, practice, progress):
        app.register_blueprint(module.blueprint)
