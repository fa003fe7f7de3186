"""Personal links, course links and API keys."""

from typing import Any

from flask_smorest import Blueprint

from quizgen.course.people import keys, links, personal_links
from quizgen.store.api_keys import ApiKey
from quizgen.store.course_links import CourseLink

from ..context import full_address
from . import paging
from .learners import find, shown
from .openapi import Described
from .operation import Call, Reply, operation
from .refusals import (
    INSTRUCTORS,
    NO_LEARNER,
)
from .schemas import people as schemas
from .schemas.common import PageQuery

blueprint = Blueprint("ways_in", __name__)

_REVOKED: dict[int, Described] = {200: ("They no longer work.", schemas.Revoked), **INSTRUCTORS}
_LISTED: dict[int, Described] = {200: ("A page.", schemas.CredentialPage), **INSTRUCTORS}
_ONE_REVOKED: dict[int, Described] = {
    200: ("It no longer works.", schemas.Credential),
    **INSTRUCTORS,
    404: "The course has none with this id.",
}


@operation(
    blueprint,
    "POST /personal-links",
    {
        201: ("The new links.", schemas.PersonalLinks),
        **INSTRUCTORS,
        **NO_LEARNER,
        409: "The student is inactive.",
    },
    body=schemas.PersonalLinkRequest,
    is_secret=True,
)
def make_personal_links(call: Call) -> Reply:
    """Make links that sign students in

    Each can be used any number of times. Earlier ones go on working.
    """
    database, asked = call.site.database, call.arguments
    if "learner" in asked:
        person = find(call, asked["learner"])
        made = [(person, personal_links.for_one(database, call.caller, person.id))]
    else:
        made = personal_links.for_class(database, call.caller, asked["only_without"])
    return 201, {"links": [shown(call, who) | {"url": full_address(link)} for who, link in made]}


@operation(blueprint, "DELETE /personal-links", _REVOKED)
def revoke_all_personal_links(call: Call) -> Reply:
    """Revoke every student's links, and sign them all out"""
    personal_links.revoke(call.site.database, call.caller)
    return 200, {"revoked": True}


@operation(blueprint, "DELETE /personal-links/<path:learner>", {**_REVOKED, **NO_LEARNER})
def revoke_personal_links(call: Call, learner: str) -> Reply:
    """Revoke one student's links, and sign them out"""
    personal_links.revoke(call.site.database, call.caller, find(call, learner).id)
    return 200, {"revoked": True}


@operation(blueprint, "GET /course-links", _LISTED, query=PageQuery)
def list_course_links(call: Call) -> Reply:
    """List the course links"""
    return paging.page(call, links.listed_as(call.site.database, call.caller), _id, _described)


@operation(
    blueprint,
    "POST /course-links",
    {201: ("The link.", schemas.NewCourseLink), **INSTRUCTORS},
    body=schemas.NameRequest,
    is_secret=True,
)
def make_course_link(call: Call) -> Reply:
    """Make a link that lets anyone practise"""
    path = links.create_as(call.site.database, call.caller, call.arguments["name"])
    link = links.follow(call.site.database, path.partition("=")[2])
    return 201, _described(link) | {"url": full_address(path)}


@operation(blueprint, "DELETE /course-links/<link_id>", _ONE_REVOKED)
def revoke_course_link(call: Call, link_id: str) -> Reply:
    """Revoke a course link"""
    return 200, _described(links.revoke_as(call.site.database, call.caller, link_id))


@operation(blueprint, "GET /keys", _LISTED, query=PageQuery)
def list_api_keys(call: Call) -> Reply:
    """List the API keys"""
    return paging.page(call, keys.listed_as(call.site.database, call.caller), _id, _described)


@operation(
    blueprint,
    "POST /keys",
    {201: ("The key.", schemas.NewKey), **INSTRUCTORS},
    body=schemas.KeyRequest,
    is_secret=True,
)
def make_api_key(call: Call) -> Reply:
    """Make an API key for this course"""
    token = keys.create_as(call.site.database, call.caller, **call.arguments)
    return 201, _described(keys.authenticate(call.site.database, token)) | {"key": token}


@operation(blueprint, "DELETE /keys/<key_id>", _ONE_REVOKED)
def revoke_api_key(call: Call, key_id: str) -> Reply:
    """Revoke an API key"""
    return 200, _described(keys.revoke_as(call.site.database, call.caller, key_id))


def _id(credential: ApiKey | CourseLink) -> str:
    return credential.id


def _described(credential: ApiKey | CourseLink) -> dict[str, Any]:
    shared = {
        name: getattr(credential, name) for name in ("id", "name", "created_at", "revoked_at")
    }
    if isinstance(credential, CourseLink):
        return shared
    own = {"role": credential.role, "made_by": credential.maker}
    return shared | own | {"paused": bool(credential.is_paused)}
