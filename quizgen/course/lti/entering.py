"""Links by which a REST client, with no pages of its own, sends one student to ours."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from quizgen.course.errors import Forbidden, NotFound
from quizgen.course.lti import items
from quizgen.course.lti.addresses import safe_origin
from quizgen.course.lti.errors import Refused
from quizgen.course.lti.items import Item
from quizgen.course.lti.vocabulary import ENTRY_PATH
from quizgen.course.people import naming
from quizgen.course.site import Site
from quizgen.errors import quoted
from quizgen.store import people
from quizgen.store.api_keys import ApiKey
from quizgen.store.lti import tickets

USUAL_MINUTES, MOST_MINUTES = 5, 60


class Entrance(NamedTuple):
    course_id: str
    learner_id: str
    path: str
    frame_origins: list[str]


def mint(
    site: Site,
    caller: ApiKey,
    own_address: str,
    learner: str,
    to: tuple[str, str] | None,
    minutes: int,
    frame_origin: str | None,
) -> tuple[str, str]:
    """The link, and when it expires. `to` is a kind of item and its name."""
    database, course_id, path = site.database, caller.course_id, "/work"
    if to:
        if (target := items.target(site, Item(to[0], course_id, to[1]))) is None:
            raise NotFound(f"This course's students have no {to[0]} {quoted(to[1])}.")
        path = target.path
    origins = [safe_origin(frame_origin, own_address)] if frame_origin else []
    token, lasts = secrets.token_hex(24), timedelta(minutes=minutes)
    with database.transaction():
        entrance = Entrance(course_id, naming.named(database, course_id, learner), path, origins)
        if not _may_enter(site, entrance):
            raise Forbidden(f"{quoted(learner)} is inactive, so a link would not let them in.")
        tickets.put(database, "entry", token, entrance, lasts)
    return f"{own_address}{ENTRY_PATH}?key={token}", database.timestamp(ago=-lasts)


def use(site: Site, token: str) -> Entrance:
    stored = tickets.take(site.database, "entry", token)
    if stored is None or not _may_enter(site, entrance := Entrance(*stored)):
        raise Refused("This link has expired, or was used already. Go back, and open it again.")
    return entrance


def _may_enter(site: Site, entrance: Entrance) -> bool:
    person = people.find(site.database, entrance.course_id, entrance.learner_id)
    return person is not None and person.standing != "inactive"
