"""A course's name, its staff, its API keys and its course links."""

from collections.abc import Callable
from functools import wraps

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.errors import Closed, Invalid
from quizgen.course.people import keys, links, personal_links, staff, team
from quizgen.store import Database
from quizgen.store.staff import Staff

from ..context import current_site, full_address
from ..pages.visitor import done
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("settings")

Secret = tuple[str, str]
"""What it is for, and its text."""
Action = Callable[..., str | Secret | Response]


@staff_route(blueprint, "GET /settings", Right.RUN)
def show(member: Staff) -> Response:
    return _page(member)


def _form(path: str, at: str) -> Callable[[Action], Action]:
    """Serve an action that gives a notice, or a secret to show once beside the form `at`."""

    def register(action: Action) -> Action:
        @staff_route(blueprint, f"POST /settings{path}", Right.RUN)
        @wraps(action)
        def view(member: Staff, **ids: str) -> Response:
            try:
                outcome = action(current_site().database, member, *ids.values())
            except (Invalid, Closed) as error:
                return _page(member, 422 if isinstance(error, Invalid) else 409, at=at, error=error)
            if isinstance(outcome, tuple):
                return _page(member, at=at, secret=outcome)
            return done(outcome, url_for(".show")) if isinstance(outcome, str) else outcome

        return action

    return register


@_form("/name", "course")
def rename_course(database: Database, member: Staff) -> str:
    team.rename_course(database, member, _sent("name"))
    return "The course is renamed."


@_form("/my-name", "me")
def rename_self(database: Database, member: Staff) -> str:
    team.rename_self(database, member, _sent("name"))
    return "Your name is changed."


@_form("/staff", "staff")
def invite(database: Database, member: Staff) -> Secret:
    return _invitation(*team.invite(database, member, _sent("name"), _sent("role")))


@_form("/staff/<id>/link", "staff")
def invite_again(database: Database, member: Staff, staff_id: str) -> Secret:
    return _invitation(*team.invite_again(database, member, staff_id))


@_form("/staff/<id>/remove", "staff")
def remove(database: Database, member: Staff, staff_id: str) -> str | Response:
    stays, keep_links = bool(_sent("assistant")), _sent("links") == "keep"
    had_links = staff_id in personal_links.count_by_maker(database, member)
    removed = team.remove(
        database, member, staff_id, keep_as_assistant=stays, keep_links=keep_links
    )
    notice = f"{removed.name} is now an assistant." if stays else f"Removed {removed.name}."
    if removed.id == member.id:
        return done(notice if stays else f"You have left {member.course}.", "/teach")
    if had_links and not keep_links:
        advice = "The personal links that they made are revoked, so send out new ones."
        return done(f"{notice} {advice}", url_for("teach_roster.links"))
    return notice


@_form("/keys", "key")
def new_key(database: Database, member: Staff) -> Secret:
    return "Here is the key.", keys.create_as(database, member, _sent("role"), _sent("name"))


@_form("/keys/<id>/revoke", "key")
def revoke_key(database: Database, member: Staff, key_id: str) -> str:
    return f"Revoked the key {keys.revoke_as(database, member, key_id).name}."


@_form("/links", "link")
def new_link(database: Database, member: Staff) -> Secret:
    return "Give this to the class.", full_address(links.create_as(database, member, _sent("name")))


@_form("/links/<id>/revoke", "link")
def revoke_link(database: Database, member: Staff, link_id: str) -> str:
    return f"Revoked the link {links.revoke_as(database, member, link_id).name}."


def _invitation(colleague: Staff, link: str) -> Secret:
    days = staff.LIFETIMES["invitation"].days
    return f"This signs {colleague.name} in once, within {days} days.", full_address(link)


def _sent(field: str) -> str:
    return request.form.get(field, "")


def _page(member: Staff, status: int = 200, **context: object) -> Response:
    database = current_site().database
    return teach_page(
        "people/settings.html",
        member,
        status,
        team=team.listed(database, member),
        keys=keys.listed_as(database, member),
        links=links.listed_as(database, member),
        links_made=personal_links.count_by_maker(database, member),
        **context,
    )
