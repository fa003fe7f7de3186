"""Comparing two learners, and making them one."""

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.people import merging, roster
from quizgen.course.people.entries import LABELS
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.visitor import done
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("merging")


@staff_route(blueprint, "GET /roster/<learner_id>/merge", Right.RUN)
def compare(member: Staff, learner_id: str) -> Response:
    database, query = current_site().database, request.args.get("q", "")
    person = roster.find(database, member, learner_id)
    if (other_id := request.args.get("other", learner_id)) == learner_id:
        everyone = roster.matching(roster.listed(database, member), query) if query else []
        found = [each for each in everyone if each.id != learner_id][:50]
        return teach_page("people/merge.html", member, person=person, query=query, found=found)
    other = roster.find(database, member, other_id)
    work = {each: merging.work_of(database, member, each) for each in (learner_id, other_id)}
    theirs = {assessment.id for assessment, _ in work[other_id]}
    return teach_page(
        "people/merge.html",
        member,
        person=person,
        other=other,
        work=work,
        both_sat=[
            assessment.title for assessment, _ in work[learner_id] if assessment.id in theirs
        ],
        words=LABELS,
    )


@staff_route(blueprint, "POST /roster/<learner_id>/merge", Right.RUN)
def merge(member: Staff, learner_id: str) -> Response:
    merging.merge(current_site().database, member, learner_id, request.form.get("other", ""))
    return done("They are one student now.", url_for("teach_roster.student", learner_id=learner_id))
