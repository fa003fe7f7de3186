"""The roster, each student on it, and their personal links."""

import re
from collections import Counter
from collections.abc import Sequence

from flask import Response, request, url_for

from quizgen.course.access import Right, may
from quizgen.course.assessing import watching
from quizgen.course.errors import Invalid
from quizgen.course.people import merging, personal_links, roster
from quizgen.course.people.entries import LABELS, from_fields
from quizgen.store.learners import API_SCHEME
from quizgen.store.people import ROSTER_SCHEMES, Person
from quizgen.store.staff import Staff
from quizgen.variant import Attachment

from ..context import current_site, full_address
from ..downloads import send
from ..pages.visitor import done
from .desk import course_blueprint, staff_route, teach_page
from .paging import paged

PAGE_SIZE = 200

blueprint = course_blueprint("roster")


@staff_route(blueprint, "GET /roster", Right.ASSIST)
def browse(member: Staff) -> Response:
    everyone, query = roster.listed(current_site().database, member), request.args.get("q", "")
    found = sorted(roster.matching(everyone, query), key=lambda each: each.standing != "active")
    shown, page = paged(found, PAGE_SIZE)
    return teach_page(
        "people/roster.html",
        member,
        counts=dict(Counter(person.standing for person in everyone)),
        shown=shown,
        duplicates=merging.suggest(everyone) if may(member, Right.RUN) else (),
        schemes=schemes_in(everyone),
        words=LABELS,
        query=query,
        page=page,
    )


@staff_route(blueprint, "GET /roster/new", Right.RUN)
def blank(member: Staff) -> Response:
    return _student(member, None)


@staff_route(blueprint, "POST /roster/new", Right.RUN)
def add(member: Staff) -> Response:
    return _write(member, None)


@staff_route(blueprint, "GET /roster/<learner_id>", Right.ASSIST)
def student(member: Staff, learner_id: str) -> Response:
    return _student(member, learner_id)


@staff_route(blueprint, "POST /roster/<learner_id>", Right.RUN)
def edit(member: Staff, learner_id: str) -> Response:
    return _write(member, learner_id)


@staff_route(blueprint, "POST /roster/<learner_id>/extra-time", Right.ASSIST)
def extra_time(member: Staff, learner_id: str) -> Response:
    typed = request.form.get("extra_percent", "").strip(" +%") or "0"
    percent = int(typed) if re.fullmatch("[0-9]{1,4}", typed) else -1
    try:
        person = roster.set_extra_time(current_site().database, member, learner_id, percent)
    except Invalid as error:
        return _student(member, learner_id, 422, error=error)
    return _back(
        f"{person.shown_name} has {f'{percent}%' if percent else 'no'} extra time.", person
    )


@staff_route(blueprint, "POST /roster/<learner_id>/standing", Right.RUN)
def set_standing(member: Staff, learner_id: str) -> Response:
    is_active = bool(request.form.get("active"))
    person = roster.set_active(current_site().database, member, learner_id, is_active)
    return _back(f"{person.shown_name} is now {person.standing}.", person)


@staff_route(blueprint, "POST /roster/<learner_id>/link", Right.RUN)
def new_link(member: Staff, learner_id: str) -> Response:
    link = personal_links.for_one(current_site().database, member, learner_id)
    return _student(member, learner_id, link=full_address(link))


@staff_route(blueprint, "POST /roster/<learner_id>/revoke", Right.RUN)
def revoke(member: Staff, learner_id: str) -> Response:
    personal_links.revoke(current_site().database, member, learner_id)
    notice = "Their links are revoked, and they are signed out."
    return done(notice, url_for(".student", learner_id=learner_id))


@staff_route(blueprint, "GET /roster/links", Right.RUN)
def links(member: Staff) -> Response:
    database = current_site().database
    active, without = (len(personal_links.due(database, member, only)) for only in (False, True))
    return teach_page("people/links.html", member, active=active, without=without)


@staff_route(blueprint, "POST /roster/links", Right.RUN)
def download_links(member: Staff) -> Response:
    only_without = request.form.get("whom") == "new"
    made = personal_links.for_class(current_site().database, member, only_without)
    text = personal_links.mail_merge(made, full_address(""))
    response = send(Attachment("personal-links.csv", text, "text/csv"))
    response.headers["Cache-Control"] = "no-store"
    return response


@staff_route(blueprint, "POST /roster/links/revoke", Right.RUN)
def revoke_all(member: Staff) -> Response:
    personal_links.revoke(current_site().database, member)
    return done("Every link is revoked, and every student is signed out.", url_for(".links"))


def schemes_in(people: Sequence[Person]) -> list[str]:
    """Those that are worth a column."""
    return [scheme for scheme in ROSTER_SCHEMES if any(scheme in p.identifiers for p in people)]


def _write(member: Staff, learner_id: str | None) -> Response:
    try:
        person = roster.write(
            current_site().database, member, from_fields(request.form), learner_id
        )
    except Invalid as error:
        return _student(member, learner_id, 422, error=error)
    return _back(f"{'Saved' if learner_id else 'Added'} {person.shown_name}.", person)


def _back(notice: str, person: Person) -> Response:
    return done(notice, url_for(".student", learner_id=person.id))


def _student(member: Staff, learner_id: str | None, status: int = 200, **more: object) -> Response:
    person = roster.find(current_site().database, member, learner_id) if learner_id else None
    values = dict.fromkeys(("given_name", "family_name", *ROSTER_SCHEMES, "section"), "")
    if person:
        schemes = (*ROSTER_SCHEMES, *({API_SCHEME} & person.identifiers.keys()))
        values |= {scheme: person.identifier(scheme) for scheme in schemes}
        values["section"] = person.section
        if person.name:
            values["given_name"], values["family_name"] = person.name_parts
    return teach_page(
        "people/student.html",
        member,
        status,
        person=person,
        work=watching.term(current_site().database, member, person.id) if person else [],
        values=values,
        words=LABELS,
        most_extra=roster.MAX_EXTRA_PERCENT,
        **more,
    )
