"""Letting an LMS in: by a link that its administrator pastes, or by hand."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from quizgen.course.errors import Invalid, NotFound
from quizgen.course.lti import configuration, documents
from quizgen.course.lti.addresses import origin, safe_origin
from quizgen.course.lti.calls import call
from quizgen.course.lti.errors import Refused
from quizgen.course.lti.vocabulary import REGISTER_PATH, TOOL
from quizgen.course.people.credentials import tidy_name
from quizgen.errors import quoted
from quizgen.store import Database
from quizgen.store.lti import platforms, tickets
from quizgen.store.lti.platforms import Platform
from quizgen.store.values import new_id, to_json

INVITATION_LASTS = timedelta(days=14)

CANVAS = {
    "issuer": "https://canvas.instructure.com",
    "login_url": "https://sso.canvaslms.com/api/lti/authorize_redirect",
    "token_url": "https://sso.canvaslms.com/login/oauth2/token",
    "keys_url": "https://sso.canvaslms.com/api/lti/security/jwks",
}
"""What every school's hosted Canvas shares."""

_USED = (
    "This registration link is incomplete, has expired or has been used already. "
    "`quizgen lti invite` makes another."
)


def invite(database: Database, public_url: str, addresses: Sequence[str], name: str = "") -> str:
    """A link that registers the LMS at these addresses, once. It cannot be recovered later."""
    origins = _origins(addresses, public_url)
    invitation = {"name": tidy_name(name or _host(origins[0]), "platform"), "origins": origins}
    token = secrets.token_hex(24)
    tickets.put(database, "invitation", token, invitation, INVITATION_LASTS)
    return f"{public_url}{REGISTER_PATH}/{token}"


def accept(
    database: Database, public_url: str, token: str, configuration_url: str, lms_token: str
) -> Platform:
    """Dynamic registration. The invitation is spent only if this succeeds."""
    invitation = tickets.find(database, "invitation", token)
    if invitation is None:
        raise Refused(_USED)
    if not (configuration_url and lms_token.isascii() and lms_token.isprintable()):
        raise Refused("Paste this link into the LMS's form for dynamic registration.")
    expected = [*invitation["origins"], *_origins(CANVAS.values(), public_url)]
    _require_among(expected, configuration_url, "keeps its configuration at")
    bearer = {"Authorization": f"Bearer {lms_token}"} if lms_token else {}
    offered = documents.whole(call(expected, configuration_url, bearer).json())
    names = ("issuer", "authorization_endpoint", "token_endpoint", "jwks_uri")
    issuer, login_url, token_url, keys_url = (_needed(offered, name) for name in names)
    _require_among(expected, issuer, "gives its issuer as")
    endpoint = _needed(offered, "registration_endpoint")
    origins = _origins(
        [*invitation["origins"], endpoint, login_url, token_url, keys_url], public_url
    )
    asked = to_json(configuration.for_registration(public_url))
    headers = {**bearer, "Content-Type": "application/json"}
    given = documents.whole(call(origins, endpoint, headers, asked).json())
    deployment = documents.exact(documents.part(given, TOOL), "deployment_id")
    deployment = deployment or documents.exact(given, "deployment_id")
    # Canvas gives a bare host here, and yet expects the address of its tokens.
    audience = documents.address(offered, "authorization_server")
    with database.transaction():
        if tickets.take(database, "invitation", token) is None:
            raise Refused(_USED)
        return add(
            database,
            public_url,
            name=invitation["name"],
            issuer=issuer,
            client_id=_needed(given, "client_id"),
            login_url=login_url,
            token_url=token_url,
            keys_url=keys_url,
            audience=audience if origin(audience) else "",
            origins=origins,
            deployments=[deployment] if deployment else [],
        )


def add(
    database: Database, public_url: str, *, issuer: str, client_id: str, **given: Any
) -> Platform:
    """`given` is as `change` takes it, with all three of the LMS's URLs."""
    if not all(0 < len(text) <= 255 and text.isprintable() for text in (issuer, client_id)):
        raise Invalid("An issuer and a client id each have 1 to 255 printable characters.")
    name = _host(next(iter(given.get("origins", ())), issuer))
    blank = Platform(new_id(8), name[:100], issuer, client_id, "", "", "", "", (), ())
    platform = _amended(blank, public_url, **given)
    if not platforms.add(database, platform):
        raise Invalid(f"{issuer} is registered already with the client id {quoted(client_id)}.")
    return platform


def change(database: Database, public_url: str, id_or_name: str, **given: Any) -> Platform:
    """Origins and deployments are added to, and any other field is replaced."""
    with database.transaction():
        platform = platforms.lock(database, named(database, id_or_name).id)
        platforms.save(database, platform := _amended(platform, public_url, **given))
    return platform


def named(database: Database, id_or_name: str) -> Platform:
    found = [each for each in platforms.every(database) if id_or_name in (each.id, each.name)]
    if len(found) != 1:
        count = "Several platforms have" if found else "No platform has"
        raise NotFound(f"{count} that id or name. `quizgen lti list` shows their ids.")
    return found[0]


def _amended(
    platform: Platform,
    public_url: str,
    origins: Sequence[str] = (),
    deployments: Sequence[str] = (),
    **fields: Any,
) -> Platform:
    new = platform._replace(**{k: v for k, v in fields.items() if v not in (None, "")})
    endpoints = (new.login_url, new.token_url, new.keys_url)
    return new._replace(
        name=tidy_name(new.name, "platform"),
        audience=new.token_url if new.audience == platform.token_url else new.audience,
        origins=tuple(_origins([*new.origins, *origins, *endpoints], public_url)),
        deployments=tuple(dict.fromkeys([*new.deployments, *deployments])),
    )


def _origins(addresses: Iterable[str], public_url: str) -> list[str]:
    return [*dict.fromkeys(safe_origin(each, public_url) for each in addresses)]


def _require_among(expected: Sequence[str], url: str, verb: str) -> None:
    if origin(url) not in expected:
        raise Refused(
            f"This link is for the LMS at {expected[0]}, but this one {verb} "
            f"{origin(url) or quoted(url)}. If that is right, make a link for both addresses "
            "with `quizgen lti invite`."
        )


def _needed(document: documents.Document, name: str) -> str:
    if found := documents.address(document, name):
        return found
    raise Refused(f"The LMS's reply has no {name}. Register it by hand, with `quizgen lti add`.")


def _host(address: str) -> str:
    return (origin(address) or address).rpartition("//")[2]
