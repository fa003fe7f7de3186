"""What we tell an LMS of ourselves."""

from typing import Any
from urllib.parse import urlsplit

from quizgen.course.errors import Invalid
from quizgen.course.lti.vocabulary import (
    KEYS_PATH,
    LAUNCH_PATH,
    LINK_REQUEST,
    LOGIN_PATH,
    PICK_REQUEST,
    SCOPES,
    TOOL,
)

_DESCRIPTION = "Randomised exercises, homework and exams for AI, ML and reinforcement learning."
_PLACEMENTS = {
    PICK_REQUEST: ["assignment_selection", "link_selection"],
    LINK_REQUEST: ["course_navigation"],
}


def require_address(public_url: str | None) -> str:
    if not public_url:
        raise Invalid("LTI needs quizgen's public address. Give it with --url or QUIZGEN_URL.")
    return public_url.rstrip("/")


def for_registration(public_url: str) -> dict[str, Any]:
    launch = public_url + LAUNCH_PATH
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["client_credentials", "implicit"],
        "initiate_login_uri": public_url + LOGIN_PATH,
        "redirect_uris": [launch],
        "client_name": "quizgen",
        "jwks_uri": public_url + KEYS_PATH,
        "logo_uri": f"{public_url}/static/icon.svg",
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": " ".join(SCOPES),
        TOOL: {
            "domain": urlsplit(public_url).netloc,
            "description": _DESCRIPTION,
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [
                {"type": kind, "target_link_uri": launch, "label": "quizgen", "placements": places}
                for kind, places in _PLACEMENTS.items()
            ],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    }


def for_canvas(public_url: str) -> dict[str, Any]:
    """For a developer key."""
    launch, size = public_url + LAUNCH_PATH, {"selection_width": 900, "selection_height": 700}
    placements = [
        {"placement": place, "message_type": kind, "target_link_uri": launch, **size}
        for kind, places in _PLACEMENTS.items()
        for place in places
    ]
    return {
        "title": "quizgen",
        "description": _DESCRIPTION,
        "oidc_initiation_url": public_url + LOGIN_PATH,
        "target_link_uri": launch,
        "public_jwk_url": public_url + KEYS_PATH,
        "scopes": [*SCOPES],
        "extensions": [
            {
                "domain": urlsplit(public_url).netloc,
                "tool_id": "quizgen",
                "platform": "canvas.instructure.com",
                "privacy_level": "public",
                "settings": {"text": "quizgen", "placements": placements},
            }
        ],
    }
