"""Marks: of one assessment, of the course, as a file for an LMS, and as they change."""

from operator import itemgetter
from typing import Any

from flask import Response, request
from flask_smorest import Blueprint

from quizgen.course.assessing import setting
from quizgen.course.errors import Invalid
from quizgen.course.gradebook import book, feed, files, plain
from quizgen.course.gradebook.book import Row
from quizgen.store.marks import Mark
from quizgen.store.people import Person
from quizgen.variant import Attachment

from ..downloads import send
from . import paging
from .operation import Call, Reply, operation
from .refusals import NO_ASSESSMENT
from .schemas import gradebook as schemas
from .schemas.common import PageQuery

blueprint = Blueprint("gradebook", __name__)

_REFUSALS = {
    403: "It is an exam whose results are not released, and the key is not an instructor's.",
    **NO_ASSESSMENT,
}
_FILE_REFUSALS = {**_REFUSALS, 422: "No assessment is chosen, or one is not released."}


@operation(
    blueprint,
    "GET /assessments/<assessment_id>/gradebook",
    {200: ("A page; or with `Accept: text/csv`, all.", schemas.GradebookMarkPage), **_REFUSALS},
    query=PageQuery,
    also_csv=True,
)
def list_marks(call: Call, assessment_id: str) -> Reply | Response:
    """List an assessment's marks

    For everyone on the roster, and any other learner who started it or has an allowance. Zero,
    absent and excused are different: only the first has `points`.
    """
    assessment = setting.find(call.site.database, call.caller, assessment_id)
    marks = book.of_assessment(call.site.database, call.caller, assessment)
    if _wants_csv():
        return _csv("gradebook.csv", plain.of_assessment(sorted(marks, key=_position)))
    return paging.page(
        call, marks, _position, lambda each: {"learner": each[0].label, **_mark(each[1])}
    )


@operation(
    blueprint,
    "GET /gradebook",
    {200: ("A page; or with `Accept: text/csv`, all.", schemas.GradebookPage)},
    query=schemas.GradebookQuery,
    also_csv=True,
)
def get_gradebook(call: Call) -> Reply | Response:
    """Read the course's gradebook

    For an `lms` key, an exam that is not released is in neither the marks nor the totals.
    """
    whole, asked = book.read(call.site.database, call.caller), call.arguments
    rows = book.matching(whole.rows, asked.get("search", ""), asked.get("section", ""))
    if _wants_csv():
        return _csv("gradebook.csv", plain.write(whole._replace(rows=rows)))
    columns = [
        {"id": a.id, "title": a.title, "kind": a.kind, "out_of": a.out_of, "held": is_held}
        for a, is_held, _ in whole.columns
    ]

    def present(row: Row) -> dict[str, Any]:
        who = row.person
        marks = [
            {"assessment": of["id"], "status": status, "points": points, "out_of": of["out_of"]}
            for of, (status, points, _) in zip(columns, row.cells, strict=True)
        ]
        about = {"name": who.name, "section": who.section, "standing": who.standing}
        total = {"points": row.points, "out_of": row.out_of}
        return {"learner": who.label, **about, "marks": marks, **total}

    return 200, {"assessments": columns, **paging.page(call, rows, _position, present)[1]}


@operation(
    blueprint,
    "GET /gradebook/file/preview",
    {200: ("What the file would hold.", schemas.GradeFilePreview), **_FILE_REFUSALS},
    query=schemas.GradeFileQuery,
)
def preview_grade_file(call: Call) -> Reply:
    """Preview a grade file

    Says who would be left out and why, and how to import the file.
    """
    made = _grade_file(call)
    return 200, {
        "students": made.students,
        "matched_on": made.matched_on,
        "columns": [
            {"assessment": column.assessment.id, "title": title, "caution": caution}
            for column, title, caution in made.columns
        ],
        "left_out": [
            {"learner": who.label, "name": who.name, "reason": why} for who, why, _ in made.left_out
        ],
        "steps": made.steps,
    }


@operation(
    blueprint,
    "GET /gradebook/file",
    {
        200: ("A CSV file. The header `Left-Out` counts those with no row.", "text/csv"),
        **_FILE_REFUSALS,
    },
    query=schemas.GradeFileQuery,
)
def download_grade_file(call: Call) -> Response:
    """Download a grade file

    In an LMS's own layout. By default, importing it erases no mark and gives nobody 0 for absence.
    """
    made = _grade_file(call)
    response = _csv(made.name, made.text)
    response.headers["Left-Out"] = str(len(made.left_out))
    return response


@operation(
    blueprint,
    "GET /gradebook/changes",
    {200: ("A page.", schemas.GradeChangePage)},
    query=PageQuery,
)
def list_grade_changes(call: Call) -> Reply:
    """Follow changes to marks

    Each mark comes as it now stands, and again whenever it changes. An exam's come once it is
    released. Keep `resume`, and pass it as `cursor` to get only what is new.
    """
    reached, enough = paging.window(call)
    changes = [
        {"change": number, "changed_at": at, "assessment": id, "learner": who.label} | _mark(mark)
        for who, (number, at, id, mark) in feed.since(
            call.site.database, call.caller, reached, enough
        )
    ]
    _, page = paging.page(call, changes, itemgetter("change"), dict)
    last = page["items"][-1]["change"] if page["items"] else reached
    return 200, {**page, "resume": paging.cursor(call, last)}


def _mark(mark: Mark) -> dict[str, Any]:
    return {"status": mark.status, "points": mark.points, "out_of": mark.out_of}


def _position(each: Row | tuple[Person, Mark]) -> str:
    return paging.by_learner(each[0])


def _grade_file(call: Call) -> files.GradeFile:
    asked = dict(call.arguments)
    ids = ",".join(asked.pop("assessments")).split(",") if "assessments" in asked else None
    pasted = asked.pop("columns", "").splitlines()
    if len(pasted) > len(ids or ()):
        raise Invalid("“columns” has more lines than “assessments” has ids.", "columns")
    columns = dict(zip(ids or (), pasted, strict=False))
    choices = files.Choices(assessments=ids, columns=columns, **asked)
    return files.make(call.site.database, call.caller, choices)


def _wants_csv() -> bool:
    return request.accept_mimetypes.best_match(["application/json", "text/csv"]) == "text/csv"


def _csv(name: str, text: str) -> Response:
    return send(Attachment(name, text, "text/csv"))
