"""The gradebook, grade files and the feed of changes."""

from typing import Any, get_args

from marshmallow import Schema, fields, validate

from quizgen.course.gradebook.files import ABSENCES, FORMATS, IDENTIFIERS
from quizgen.store.marks import Status

from .replies import _Page, about, list_of, names
from .requests import PageQuery, Request

_LEARNER = about("Your own id for the student, or else the roster's.", "student-17")
_ASSESSMENT = about("The assessment's id.")


def _optional(description: str, **options: Any) -> dict[str, Any]:
    return about(description, required=False, **options)


class GradebookQuery(PageQuery):
    search = fields.String(**_optional("Words to find in a name or an identifier."))
    section = fields.String(**_optional("Only the students of this section."))


class GradeFileQuery(Request):
    format = fields.String(**about("Whose layout.", "canvas", validate=validate.OneOf(FORMATS)))
    assessments = fields.String(
        **_optional(
            "Ids, with commas between. By default, the latest that is closed and released; "
            "for `csv`, all."
        )
    )
    absent = fields.String(
        **_optional(
            "What absence becomes. By default, `no-mark`.", validate=validate.OneOf(ABSENCES)
        )
    )
    identifier = fields.String(
        **_optional(
            "What Moodle or Brightspace is to match on. By default, what most students have.",
            validate=validate.OneOf(IDENTIFIERS),
        )
    )
    columns = fields.String(
        **_optional(
            "To fill columns that the LMS has: their headings in its own export, one a line, in "
            "the order of `assessments`. An empty line leaves that title as it is."
        )
    )
    unreleased = fields.Boolean(**_optional("Allow an exam whose results are not released."))
    unfinished = fields.Boolean(**_optional("Write the points so far of work in progress."))
    erase = fields.Boolean(
        **_optional("Keep a student who lacks a mark. The empty cell erases what the LMS has.")
    )


class _Mark(Schema):
    status = fields.String(**about("Where it stands.", validate=validate.OneOf(get_args(Status))))
    points = fields.Float(
        **about("Null unless `graded` or `in-progress`. It may exceed `out_of`.", allow_none=True)
    )
    out_of = fields.Float(**about("Without extra credit.", 100))


class GradebookMark(_Mark):
    learner = fields.String(**_LEARNER)


class GradebookMarkPage(_Page):
    items = list_of(GradebookMark, "In order of `learner`.")


class GradebookCell(_Mark):
    assessment = fields.String(**_ASSESSMENT)


class GradebookRow(Schema):
    learner = fields.String(**_LEARNER)
    name = fields.String(**about("From the roster, or empty."))
    section = fields.String(**about("From the roster, or empty."))
    standing = fields.String(**about("`active`; `inactive` if dropped; `guest` if never listed."))
    marks = list_of(GradebookCell, "One for each of `assessments`.")
    points = fields.Float(**about("The sum of the `graded` marks."))
    out_of = fields.Float(**about("The sum over the `graded` and `absent` marks."))


class GradebookColumn(Schema):
    id = fields.String(**_ASSESSMENT)
    title = fields.String(**about("Plain text."))
    kind = fields.String(**about("`exam` or `homework`."))
    out_of = fields.Float(**about("Without extra credit.", 100))
    held = fields.Boolean(**about("Whether it is an exam whose results are not released."))


class GradebookPage(_Page):
    assessments = list_of(GradebookColumn, "Those that this key may see, in order of closing.")
    items = list_of(GradebookRow, "In order of `learner`.")


class GradeChange(GradebookMark):
    assessment = fields.String(**_ASSESSMENT)
    change = fields.Integer(**about("Rises with each change in the course.", 41))
    changed_at = fields.String(**about("In UTC.", "2027-12-18T16:00:00.000Z"))


class GradeChangePage(_Page):
    items = list_of(GradeChange, "Oldest first.")
    resume = fields.String(**about("Never null. Pass it as `cursor` when you next poll."))


class GradeFileColumn(Schema):
    assessment = fields.String(**_ASSESSMENT)
    title = fields.String(**about("As the file has it, changed if the LMS would misread it."))
    caution = fields.String(**about("What to look out for in the LMS, or empty."))


class GradeFileOmission(Schema):
    learner = fields.String(**_LEARNER)
    name = fields.String(**about("From the roster, or empty."))
    reason = fields.String(**about("Plain text.", "Absent from Midterm."))


class GradeFilePreview(Schema):
    students = fields.Integer(**about("How many have a row."))
    matched_on = names("The identifiers by which the LMS will find them.")
    columns = list_of(GradeFileColumn, "In order of closing.")
    left_out = list_of(GradeFileOmission, "In order of name.")
    steps = names("How to import the file.")
