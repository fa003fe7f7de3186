"""Calling an LMS's services, with an access token."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from quizgen.course.lti import signing
from quizgen.course.lti.addresses import origin
from quizgen.course.lti.calls import Reply, call
from quizgen.course.lti.documents import exact, parts, texts, whole
from quizgen.course.lti.errors import CallFailed, Unreachable
from quizgen.course.lti.messages import User
from quizgen.course.lti.vocabulary import MEMBERS_SCOPE
from quizgen.store import Database
from quizgen.store.lti.platforms import Platform

MAX_PAGES = 1000
MAX_MEMBERS = 20_000

_ROSTER_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_tokens: dict[tuple[str, str], tuple[str, datetime]] = {}
"""With its expiry, by platform and scope. Each process gets its own."""


def use(
    database: Database,
    platform: Platform,
    scope: str,
    url: str,
    media_type: str,
    body: str | None = None,
) -> Reply:
    def attempt() -> Reply:
        headers = {
            "Accept" if body is None else "Content-Type": media_type,
            "Authorization": f"Bearer {_token(database, platform, scope)}",
        }
        return call(platform.origins, url, headers, body)

    try:
        return attempt()
    except CallFailed as failure:
        if failure.status != 401:
            raise
    _tokens.pop((platform.id, scope), None)
    return attempt()


def pages(
    database: Database, platform: Platform, scope: str, url: str, media_type: str
) -> Iterator[Any]:
    """The JSON of each."""
    seen: set[str] = set()
    while url not in seen and len(seen) < MAX_PAGES:
        seen.add(url)
        reply = use(database, platform, scope, url, media_type)
        yield reply.json()
        if not reply.next_page:
            return
        url = f"{origin(url)}{reply.next_page}" if reply.next_page[0] == "/" else reply.next_page
    raise CallFailed(f"The LMS's list repeats itself, or has over {MAX_PAGES:,} pages.")


def roster(database: Database, platform: Platform, url: str) -> dict[str, User]:
    """Those who are active, by subject."""
    users = {}
    for page in pages(database, platform, MEMBERS_SCOPE, url, _ROSTER_TYPE):
        if not isinstance(whole(page).get("members"), list):
            raise CallFailed("The LMS's reply is not a list of members.")
        for each in parts(page["members"]):
            user = User.read(exact(each, "user_id"), texts(each, "roles"), each)
            if user.subject and not user.is_test and each.get("status") in (None, "Active"):
                users[user.subject] = user
        if len(users) > MAX_MEMBERS:
            raise CallFailed(f"The LMS lists more than the limit of {MAX_MEMBERS:,} members.")
    return users


def _token(database: Database, platform: Platform, scope: str) -> str:
    token, expiry = _tokens.get((platform.id, scope), ("", database.now()))
    if expiry <= database.now():
        token, seconds = _new_token(database, platform, scope)
        _tokens[platform.id, scope] = token, database.now() + timedelta(seconds=0.9 * seconds)
    return token


def _new_token(database: Database, platform: Platform, scope: str) -> tuple[str, int]:
    claims = {"iss": platform.client_id, "sub": platform.client_id, "aud": platform.audience}
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": signing.sign(database, claims),
        "scope": scope,
    }
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    try:
        granted = whole(call(platform.origins, platform.token_url, headers, urlencode(form)).json())
    except Unreachable:
        raise
    except CallFailed as failure:
        raise Unreachable(
            f"The LMS gave quizgen no access token. {failure} Its administrator should check that "
            "the tool may use this service, and that the LMS can fetch quizgen's keys. By default, "
            "Moodle fetches none from a private address or from a port other than 80 and 443."
        ) from None
    token, seconds = exact(granted, "access_token", 16_000), granted.get("expires_in")
    if not re.fullmatch(r"[!-~]+", token):
        raise Unreachable("The LMS's reply to a request for an access token holds none.")
    return token, seconds if type(seconds) is int and 0 < seconds < 3600 else 3600
