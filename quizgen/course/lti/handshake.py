"""OpenID Connect: the LMS asks us to begin, we ask it who is there, and it posts a token.

`state` names one launch. The door that calls these makes sure that one browser holds it throughout.
"""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from quizgen.course.lti import messages, verifying
from quizgen.course.lti.addresses import with_query
from quizgen.course.lti.configuration import require_address
from quizgen.course.lti.errors import Refused
from quizgen.course.lti.messages import Message
from quizgen.course.lti.vocabulary import LAUNCH_PATH
from quizgen.course.site import Site
from quizgen.errors import quoted
from quizgen.store import Database
from quizgen.store.lti import platforms, tickets
from quizgen.store.lti.platforms import Platform

LASTS = timedelta(minutes=10)
ASKED = ("iss", "client_id", "login_hint", "lti_message_hint", "target_link_uri")
"""What we need of the LMS's first request."""

STALE = (
    "This launch's state has expired, was used already or belongs to another browser. "
    "Open the link in the LMS again."
)


def platform_asking(site: Site, asked: Mapping[str, str]) -> Platform:
    public_url = require_address(site.public_url)
    if missing := [
        name for name in ("iss", "login_hint", "target_link_uri") if not asked.get(name)
    ]:
        raise Refused(
            f"The login request has no {missing[0]}. Open quizgen from a link in the LMS."
        )
    issuer, client_id = asked["iss"], asked.get("client_id")
    known = platforms.of_issuer(site.database, issuer)
    found = [each for each in known if not client_id or each.client_id == client_id]
    if not found:
        client = f" with the client id {quoted(client_id, 80)}" if client_id else ""
        raise Refused(
            f"The issuer {quoted(issuer, 120)} is not registered{client}. "
            "Whoever runs quizgen can register it with `quizgen lti invite` or `quizgen lti add`."
        )
    if len(found) > 1:
        raise Refused("This issuer has several registrations, so the LMS must send its client_id.")
    messages.require_own(asked["target_link_uri"], public_url)
    return _enabled(found[0])


def begin(site: Site, platform: Platform, asked: Mapping[str, str], state: str) -> str:
    """Where to send the browser."""
    nonce = secrets.token_hex(16)
    tickets.put(site.database, "login", state, [platform.id, nonce], LASTS)
    return with_query(
        platform.login_url,
        scope="openid",
        response_type="id_token",
        response_mode="form_post",
        prompt="none",
        client_id=platform.client_id,
        redirect_uri=site.public_url + LAUNCH_PATH,
        state=state,
        nonce=nonce,
        **{name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked},
    )


def receive(site: Site, state: str, id_token: str) -> None:
    """Check the token, and keep what it says for `finish`. Good or bad, it spends the state."""
    database = site.database
    if (login := tickets.take(database, "login", state)) is None:
        raise Refused(STALE)
    platform = _enabled(platforms.get(database, login[0]))
    claims = verifying.verify(platform, id_token, login[1], database.now())
    _check_deployment(database, platform, messages.read(claims, site.public_url).deployment)
    tickets.put(database, "launch", state, [platform.id, claims], LASTS)


def finish(site: Site, state: str) -> tuple[Platform, Message]:
    if (launch := tickets.take(site.database, "launch", state)) is None:
        raise Refused(STALE)
    return platforms.get(site.database, launch[0]), messages.read(launch[1], site.public_url)


def _enabled(platform: Platform) -> Platform:
    if not platform.is_enabled:
        raise Refused(
            f"{platform.name} is switched off here. "
            f"`quizgen lti change {platform.id} --enable` lets it in again."
        )
    return platform


def _check_deployment(database: Database, platform: Platform, deployment: str) -> None:
    """Canvas makes its deployment only after registering, so the first to be signed for is kept."""
    if not platform.deployments:
        with database.transaction():
            platform = platforms.lock(database, platform.id)
            platform = platform._replace(deployments=platform.deployments or (deployment,))
            platforms.save(database, platform)
    if deployment not in platform.deployments:
        raise Refused(
            f"The deployment {quoted(deployment, 255)} is not registered for {platform.name}. "
            f"Whoever runs quizgen can add it with `quizgen lti change {platform.id} --deployment`."
        )
