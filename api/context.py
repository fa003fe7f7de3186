"""The way from a request to the running service."""

from flask import current_app

from quizgen.course.site import Site


def current_site() -> Site:
    site: Site = current_app.extensions["quizgen"]
    return site
