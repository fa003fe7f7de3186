"""The course's gradebook, and the grade files that are made from it."""

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.errors import Invalid
from quizgen.course.gradebook import book, files
from quizgen.course.gradebook.files import FORMATS, IDENTIFIERS, Choices
from quizgen.course.gradebook.layouts import LAYOUTS
from quizgen.course.people.entries import LABELS
from quizgen.store import assessments
from quizgen.store.staff import Staff
from quizgen.variant import Attachment

from ..context import current_site
from ..downloads import send
from .desk import course_blueprint, staff_route, teach_page
from .paging import paged

blueprint = course_blueprint("gradebook")

PAGE_SIZE = 100


@staff_route(blueprint, "GET /gradebook", Right.ASSIST)
def table(member: Staff) -> Response:
    database = current_site().database
    whole = book.read(database, member)
    view = {
        name: request.args.get(name) or None for name in ("search", "section", "dropped", "sort")
    }
    dropped = [row for row in whole.rows if row.person.standing == "inactive"]
    current = [row for row in whole.rows if row.person.standing != "inactive"]
    rows = dropped if view["dropped"] else current
    shown = whole._replace(rows=book.matching(rows, view["search"] or "", view["section"] or ""))
    sort = view["sort"] or "name"
    listed, page = paged(book.ordered(shown, sort), PAGE_SIZE)
    return teach_page(
        "gradebook.html",
        member,
        columns=whole.columns,
        rows=listed,
        means=book.means(shown),
        found=len(shown.rows),
        dropped=len(dropped),
        hidden=len(assessments.of_course(database, member.course_id)) - len(whole.columns),
        sections=[(each, each) for each in sorted({r.person.section for r in whole.rows} - {""})],
        view=view,
        sort=sort,
        page=page,
        address=lambda **changes: url_for(".table", **(view | changes)),
    )


@staff_route(blueprint, "GET /gradebook/file", Right.ASSIST)
def choose_file(member: Staff, error: Invalid | None = None) -> Response:
    choices, columns = _choices(), book.columns(current_site().database, member)
    usual = [] if error else [each.assessment.id for each in files.usual(columns, choices.format)]
    layout = LAYOUTS.get(choices.format)
    schemes = layout.headers if layout and not layout.tries_each else ()
    return teach_page(
        "grade_file.html",
        member,
        422 if error else 200,
        choices=choices,
        columns=columns,
        ticked=choices.assessments or usual,
        formats=FORMATS,
        layout=layout,
        matches=[(scheme, LABELS[scheme]) for scheme in schemes],
        error=error,
    )


@staff_route(blueprint, "GET /gradebook/file/check", Right.ASSIST)
def check_file(member: Staff) -> Response:
    choices = _choices()
    try:
        made = files.make(current_site().database, member, choices)
    except Invalid as error:
        return choose_file(member, error)
    asked = {
        "format": choices.format,
        "assessment": choices.assessments,
        "absent": choices.absent,
        "identifier": choices.identifier or None,
        **{flag: 1 for flag in ("unreleased", "unfinished", "erase") if getattr(choices, flag)},
        **{f"column-{id}": heading for id, heading in choices.columns.items()},
    }
    return teach_page(
        "grade_file_check.html",
        member,
        choices=choices,
        file=made,
        formats=FORMATS,
        matched_on=[IDENTIFIERS[scheme] for scheme in made.matched_on],
        address=lambda endpoint, **changes: url_for(endpoint, **(asked | changes)),
    )


@staff_route(blueprint, "GET /gradebook/file/download", Right.ASSIST)
def download_file(member: Staff) -> Response:
    made = files.make(current_site().database, member, _choices())
    response = send(Attachment(made.name, made.text, "text/csv"))
    response.headers["Cache-Control"] = "no-store"
    return response


def _choices() -> Choices:
    asked = request.args
    ids = asked.getlist("assessment")
    return Choices(
        format=asked.get("format", "canvas"),
        assessments=ids,
        absent=asked.get("absent", "no-mark"),
        identifier=asked.get("identifier", ""),
        columns={id: heading for id in ids if (heading := asked.get(f"column-{id}"))},
        unreleased=asked.get("unreleased") == "1",
        unfinished=asked.get("unfinished") == "1",
        erase=asked.get("erase") == "1",
    )
