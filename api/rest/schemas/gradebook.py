"""The gradebook, grade files and the feed of changes."""

from typing import get_args

from marshmallow import Schema, fields

from quizgen.course.gradebook.files import ABSENCES, FORMATS, IDENTIFIERS
from quizgen.store.marks import Status

from .common import (
    KINDS,
    STANDINGS,
    Page,
    PageQuery,
    Request,
    about,
    learner_name,
    list_of,
    names,
    one_of,
    optional,
    or_null,
)

_ASSESSMENT = about("The assessment's id.")


class GradebookQuery(PageQuery):
    search = fields.String(**optional("Words to find in a name or an identifier."))
    section = fields.String(**optional("Only the students of this section."))


class GradeFileQuery(Request):
    format = one_of(FORMATS, "Whose layout.", "canvas")
    assessments = names(
        "Their ids: repeat the parameter, or put commas between. By default, the latest that has "
        "both closed and been released; for `csv`, all.",
        required=False,
    )
    absent = one_of(ABSENCES, "What absence becomes. By default, `no-mark`.", required=False)
    identifier = one_of(
        IDENTIFIERS,
        "What Moodle or Brightspace is to match on. By default, what most students have.",
        required=False,
    )
    columns = fields.String(
        **optional(
            "To fill columns that the LMS has: their headings in its own export, one a line, in "
            "the order of `assessments`. An empty line leaves that title as it is."
        )
    )
    unreleased = fields.Boolean(**optional("Allow an exam whose results are not released."))
    unfinished = fields.Boolean(**optional("Write the points so far of work in progress."))
    erase = fields.Boolean(
        **optional("Keep a student who lacks a mark. The empty cell erases what the LMS has.")
    )


class _Mark(Schema):
    status = one_of(get_args(Status), "Where it stands.")
    points = fields.Float(
        **or_null("Null unless `graded` or `in-progress`. It may exceed `out_of`.")
    )
    out_of = fields.Float(**about("Without extra credit.", 100))


class GradebookMark(_Mark):
    learner = learner_name()


class GradebookMarkPage(Page):
    items = list_of(GradebookMark, "In order of `learner`.")


class GradebookCell(_Mark):
    assessment = fields.String(**_ASSESSMENT)


class GradebookRow(Schema):
    learner = learner_name()
    name = fields.String(**about("From the roster, or empty."))
    section = fields.String(**about("From the roster, or empty."))
    standing = one_of(STANDINGS, "`inactive` if dropped; `guest` if never on the roster.")
    marks = list_of(GradebookCell, "One for each of `assessments`.")
    points = fields.Float(**about("The sum of the `graded` marks."))
    out_of = fields.Float(**about("The sum over the `graded` and `absent` marks."))


class GradebookColumn(Schema):
    id = fields.String(**_ASSESSMENT)
    title = fields.String(**about("Plain text."))
    kind = one_of(KINDS, "The assessment's.")
    out_of = fields.Float(**about("Without extra credit.", 100))
    held = fields.Boolean(**about("Whether it is an exam whose results are not released."))


class GradebookPage(Page):
    assessments = list_of(GradebookColumn, "Those that this key may see, in order of closing.")
    items = list_of(GradebookRow, "In order of `learner`.")


class GradeChange(GradebookMark):
    assessment = fields.String(**_ASSESSMENT)
    change = fields.Integer(**about("Rises with each change in the course.", 41))
    changed_at = fields.DateTime(**about("In UTC."))


class GradeChangePage(Page):
    items = list_of(GradeChange, "Oldest first.")
    resume = fields.String(**about("Never null. Pass it as `cursor` when you next poll."))


class GradeFileColumn(Schema):
    assessment = fields.String(**_ASSESSMENT)
    title = fields.String(**about("As the file has it, changed if the LMS would misread it."))
    caution = fields.String(**about("What to look out for in the LMS, or empty."))


class GradeFileOmission(Schema):
    learner = learner_name()
    name = fields.String(**about("From the roster, or empty."))
    reason = fields.String(**about("Plain text.", "Absent from Midterm."))


class GradeFilePreview(Schema):
    students = fields.Integer(**about("How many have a row."))
    matched_on = names("The identifiers by which the LMS will find them.")
    columns = list_of(GradeFileColumn, "In order of closing.")
    left_out = list_of(GradeFileOmission, "In order of name.")
    steps = names("How to import the file.")
