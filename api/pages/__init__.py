"""Pages for people, rendered on the server."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment

from quizgen.course import chores, times
from quizgen.course.practising import mastery
from quizgen.outcomes import OUTCOMES, TOPICS
from quizgen.render.html import question_html, to_html, to_inline_html
from quizgen.render.words import one_line
from quizgen.wording import counted

from ..context import blueprints, current_site
from . import visitor
from .layout import page, points

__all__ = ["page", "register"]


class _FlatEnvironment(Environment):
    """Jinja's own gives a ChainMap, which is slow to walk at every render and import."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}


def register(app: Flask) -> None:
    app.jinja_environment = _FlatEnvironment
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        TOPICS=TOPICS, OUTCOMES=OUTCOMES, NEEDED=mastery.NEEDED, OUT_OF=mastery.OUT_OF
    )
    for helper in (question_html, to_html, to_inline_html, one_line):
        app.add_template_filter(helper)
    app.add_template_filter(times.spelt)
    app.add_template_filter(points)
    app.add_template_filter(counted)
    app.add_template_global(visitor.csrf_token)
    app.add_template_global(visitor.take_notice)
    app.after_request(visitor.see_off)
    app.before_request(lambda: chores.start(current_site()))
    for package in ("pages", "teach", "lti"):
        for blueprint in blueprints(f"{app.import_name}.{package}"):
            app.register_blueprint(blueprint)
