"""The way from a request to the running service, and from a package to its routes."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint, current_app, request

from quizgen.course.site import Site


def current_site() -> Site:
    site: Site = current_app.extensions["quizgen"]
    return site


def full_address(path: str) -> str:
    """For a link that leaves the page."""
    return (current_site().public_url or request.host_url.rstrip("/")) + path


def blueprints(package: str) -> Iterator[Blueprint]:
    """The `blueprint` of each of its modules that has one."""
    for found in iter_modules(import_module(package).__path__, f"{package}."):
        if blueprint := getattr(import_module(found.name), "blueprint", None):
            yield blueprint
