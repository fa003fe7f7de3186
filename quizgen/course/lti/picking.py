"""Deep linking: an instructor chooses content, and we hand it to the LMS."""

import re
import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Closed, Invalid
from quizgen.course.lti import items, signing
from quizgen.course.lti.addresses import safe_origin, with_query
from quizgen.course.lti.documents import texts
from quizgen.course.lti.errors import Refused
from quizgen.course.lti.items import Item, Target
from quizgen.course.lti.messages import Message
from quizgen.course.lti.vocabulary import CLAIM, DEEP_LINKING, LAUNCH_PATH
from quizgen.course.site import Site
from quizgen.errors import quoted
from quizgen.store.lti import contexts, platforms, tickets
from quizgen.store.lti.contexts import Context
from quizgen.store.values import to_json

LASTS = timedelta(hours=8)
FIRST_LOOK = timedelta(seconds=20)
MAX_POINTS = 10_000
MAX_CHOICES = 50


class Request(NamedTuple):
    context: Context
    deployment: str
    return_url: str
    takes_several: bool
    takes_points: bool
    echoed: dict[str, Any]


def address(site: Site, context: Context, message: Message) -> str:
    """Of the page on which to choose."""
    settings, token = message.picking, secrets.token_hex(16)
    if "ltiResourceLink" not in texts(settings, "accept_types"):
        raise Refused("Here the LMS takes no LTI links. Add quizgen as an activity or assignment.")
    if re.search(r"[\ud800-\udfff]", to_json(settings)):
        raise Refused("The LMS's request holds text that is not valid Unicode.")
    safe_origin(message.return_url, site.public_url)
    asked = Request(
        context,
        message.deployment,
        message.return_url,
        takes_several=settings.get("accept_multiple") in (True, "true"),
        takes_points=settings.get("accept_lineitem") not in (False, "false"),
        echoed={DEEP_LINKING + "data": settings["data"]} if "data" in settings else {},
    )
    tickets.put(site.database, "choice", token, asked, LASTS)
    return f"/teach/{context.course_id}/lms/choose/{token}"


def request(site: Site, actor: Actor, token: str) -> Request:
    require(actor, Right.RUN)
    stored = tickets.find(site.database, "choice", token)
    if stored is None or (context := Context(*stored[0])).course_id != actor.course_id:
        raise Closed("This page has expired. Close it, and choose content from the LMS again.")
    return Request(context, *stored[1:])


def response(site: Site, asked: Request, choices: Sequence[tuple[str, str]]) -> str:
    """A token for the LMS. A choice is like ("bank:unit-6", "10"), with its points as typed."""
    database, most = site.database, MAX_CHOICES if asked.takes_several else 1
    if not choices:
        raise Invalid("Choose something first.")
    if len(choices) > most:
        raise Invalid(f"Choose no more than {most} at a time.")
    content = [_content(site, asked, *choice) for choice in choices]
    platform = platforms.get(database, asked.context.platform_id)
    with database.transaction():
        contexts.change(database, asked.context.id, "picked_at", database.timestamp())
        contexts.change(database, asked.context.id, "look_at", database.timestamp(ago=-FIRST_LOOK))
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": secrets.token_hex(16),
        CLAIM + "deployment_id": asked.deployment,
        CLAIM + "message_type": "LtiDeepLinkingResponse",
        CLAIM + "version": "1.3.0",
        DEEP_LINKING + "content_items": content,
    }
    return signing.sign(database, claims | asked.echoed)


def _content(site: Site, asked: Request, choice: str, typed_points: str) -> dict[str, Any]:
    kind, _, name = choice.partition(":")
    target = items.target(site, Item(kind, asked.context.course_id, name))
    if target is None:
        raise Invalid(f"This course no longer has {quoted(name)}. Choose again.")
    # In the address, which every LMS keeps through a course copy.
    item = items.signed(site, target.item)
    url = with_query(site.public_url + LAUNCH_PATH, item=item)
    link = {"type": "ltiResourceLink", "title": target.title, "url": url}
    if not asked.takes_points or not (points := _points(target, typed_points)):
        return link
    column = {"scoreMaximum": points, "label": target.title, "resourceId": item}
    return {**link, "text": target.rule, "lineItem": column}


def _points(target: Target, typed: str) -> float:
    try:
        points = float(typed) if typed.strip() else target.points
    except ValueError:
        points = -1
    if not 0 <= points <= MAX_POINTS:
        raise Invalid(f"Points are a number from 0 to {MAX_POINTS:,}.", "points")
    return points
