"""The OpenAPI document, in the order in which a newcomer needs it."""

import json
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from flask import Flask
from flask_smorest import Api

from ..body import MAX_BODY_BYTES
from ..context import blueprints

PREFIX = "/api/v1"

_GROUPS = {
    "catalogue": ("The kinds of question that can be issued", ["templates"]),
    "practice": ("Issuing a question, and answering it", ["variants", "hints", "grading"]),
    "roster": ("The class, and each student's extra time", ["roster", "learners"]),
    "banks": ("Pools of questions, from which papers are drawn", ["banks", "own_banks"]),
    "assessments": ("Setting and running homework and exams", ["assessments", "attendees"]),
    "sittings": ("One student's go at homework or an exam", ["sittings"]),
    "results": ("Marked papers, and queries about them", ["review"]),
    "regrades": ("When a question was wrong", ["regrades"]),
    "gradebook": ("Marks, grade files and the feed of changes", ["gradebook"]),
    "statistics": ("What the class got wrong, and which questions to check", ["statistics"]),
    "access": ("Links to quizgen's own pages, and API keys", ["entry_links", "ways_in"]),
    "course": ("The course as a whole, and next year's", ["archive"]),
}
"""What each holds, and its blueprints. Every blueprint must be here."""


@cache
def document() -> str:
    """Written when first asked for, so on an app of its own: a running one takes no more routes."""
    introduction = (Path(__file__).parents[1] / "html" / "docs.md").read_text(encoding="utf-8")
    api = Api(
        Flask(__name__),
        spec_kwargs={
            "title": "quizgen",
            "version": version("quizgen"),
            "openapi_version": "3.1.0",
            "info": {"description": introduction.replace("MAX_BODY_BYTES", f"{MAX_BODY_BYTES:,}")},
            "security": [{"apiKey": []}],
        },
    )
    api.DEFAULT_ERROR_RESPONSE_NAME = None
    api.spec.components.security_scheme("apiKey", {"type": "http", "scheme": "bearer"})
    groups = {name: group for group, (_, names) in _GROUPS.items() for name in names}
    for blueprint in sorted(blueprints(__package__), key=lambda each: [*groups].index(each.name)):
        api.register_blueprint(blueprint, url_prefix=PREFIX)
    spec = api.spec.to_dict()
    spec["tags"] = [{"name": name, "description": text} for name, (text, _) in _GROUPS.items()]
    for path in spec["paths"].values():
        for call in (path[method] for method in path.keys() - {"parameters"}):
            call["tags"] = [groups[name] for name in call["tags"]]
    _tidy(spec["components"]["schemas"])
    return json.dumps(spec, indent=2)


def _tidy(schemas: dict[str, Any]) -> None:
    # flask-smorest's own, which no reply uses.
    del schemas["Error"], schemas["PaginationMetadata"]
    for field in (field for schema in schemas.values() for field in schema["properties"].values()):
        # openapi-typescript would make a field that has a default a required one.
        if default := field.pop("default", None):
            field["description"] += f" By default, {default}."
