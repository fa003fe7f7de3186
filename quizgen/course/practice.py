"""Open practice: the built-in catalogue, for anyone, with nothing stored.

A question is named by a nonce. Its seed is a keyed digest of that nonce, so any worker can draw
it again, yet a student can neither learn the seed nor steer it towards an issued variant's.
"""

import hmac
import secrets

from quizgen.authoring.template import Template
from quizgen.course.errors import Forbidden, NotFound
from quizgen.course.site import Site
from quizgen.errors import quoted, suggest
from quizgen.variant import Variant


def templates(site: Site) -> list[Template]:
    """What may be practised. An instructor's own templates may be tomorrow's exam."""
    if not site.open_practice:
        raise Forbidden("Practice is not open on this server.")
    return [template for template in site.catalog.templates() if template.builtin]


def new_nonce() -> str:
    return secrets.token_urlsafe(9)


def draw(site: Site, template_id: str, nonce: str) -> Variant:
    visible = {template.id: template for template in templates(site)}
    if template_id not in visible:
        advice = suggest(template_id, visible)
        raise NotFound(f"There is no exercise {quoted(template_id)}. {advice}")
    keyed = hmac.digest(site.secret.encode(), f"practice/{template_id}/{nonce}".encode(), "sha256")
    return visible[template_id].draw(int.from_bytes(keyed[:8]))
