"""Learners, rosters, personal links, API keys and course links."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from quizgen.course.people import keys
from quizgen.course.people.headings import FIELDS
from quizgen.course.people.roster import MAX_EXTRA_PERCENT
from quizgen.course.people.sheets import ENCODINGS

from .common import (
    STANDINGS,
    Flag,
    Identifier,
    Page,
    PageQuery,
    Request,
    about,
    learner_name,
    list_of,
    one_of,
    optional,
    or_null,
)

_PREVIEW = "Say what would change, and change nothing."
_ONLY_ADD = "Leave active those who are not listed."


class _Columns(fields.String):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        pairs = [pair.strip().partition(":") for pair in value.split(",")]
        if all(f in FIELDS and n.isdecimal() and len(n) < 4 for f, _, n in pairs):
            return {field: int(number) - 1 for field, _, number in pairs}
        raise ValidationError(f"Must be like name:1,email:3, with fields from {', '.join(FIELDS)}.")


class LearnerDetails(Request):
    name = fields.String(**optional("Whole, or as `Family, Given`.", "Ada Lovelace"))
    given_name = fields.String(**optional("With `family_name`, in place of `name`."))
    family_name = fields.String(**optional("With `given_name`."))
    section = Identifier(**optional("Their section."))
    student_id = Identifier(**optional("Send it as text, to keep leading zeros.", "0012345"))
    username = fields.String(**optional("Their login in the LMS."))
    email = fields.String(**optional("Their e-mail address."))
    canvas_id = Identifier(**optional("Canvas's own number for them."))
    learner = Identifier(**optional("Your own id for them, if it is none of the others."))


class LearnerChange(LearnerDetails):
    active = Flag(**optional("An inactive student cannot sign in. Their work is kept."))
    extra_percent = fields.Integer(
        strict=True,
        **optional("Of every exam's time.", 50, validate=validate.Range(0, MAX_EXTRA_PERCENT)),
    )


class RosterRequest(Request):
    students = list_of(
        LearnerDetails,
        "The class.",
        example=[{"learner": "student-17", "name": "Ada Lovelace"}],
        validate=validate.Length(min=1),
    )
    preview = Flag(**optional(_PREVIEW, load_default=False))
    only_add = Flag(**optional(_ONLY_ADD, load_default=False))


class RosterFileQuery(Request):
    preview = fields.Boolean(**optional(_PREVIEW, load_default=False))
    only_add = fields.Boolean(**optional(_ONLY_ADD, load_default=False))
    columns = _Columns(**optional("If headings do not say. They count from 1.", "name:1,email:3"))
    encoding = one_of(ENCODINGS, "If it is guessed wrongly.", required=False)


class LearnerQuery(PageQuery):
    standing = one_of(STANDINGS, "Only these.", required=False)


class MergeRequest(Request):
    keep = Identifier(**about("The learner who remains, and whose sittings count.", "student-17"))
    other = Identifier(**about("The duplicate.", "0012345"))


class PersonalLinkRequest(Request):
    learner = Identifier(**optional("Just this student. By default, every active one."))
    only_without = Flag(**optional("Only those who have no link yet.", load_default=False))


class NameRequest(Request):
    name = fields.String(**about("What to call it in the list.", "Autumn"))


class KeyRequest(NameRequest):
    role = one_of(keys.ROLES, "What it may do.", "lms")


class Learner(Schema):
    id = fields.String(**or_null("quizgen's own. It will do as a `learner`."))
    learner = learner_name()
    name = fields.String(**about("Empty if it is not known.", "Ada Lovelace"))
    given_name = fields.String(**about("Empty unless a roster told the parts apart."))
    family_name = fields.String(**about("Likewise."))
    section = fields.String(**about("Or empty."))
    standing = one_of(STANDINGS, "A `guest` was never on the roster.")
    identifiers = fields.Dict(
        values=fields.List(fields.String()),
        **about("By kind, such as `email`. Those under `api` are the `learner` ids that you gave."),
    )
    extra_percent = fields.Integer(**optional("Only for an instructor's key."))


class LearnerPage(Page):
    items = list_of(Learner, "In order of id.")


class LeftOutRow(Schema):
    row = fields.Integer(**about("In the file or the list, from 1."))
    name = fields.String(**about("Whose it seems to be."))
    reason = fields.String(**about("As plain text."))


class RosterChanges(Schema):
    applied = fields.Boolean(**about("False for a preview, in which a new `id` is null."))
    new = list_of(Learner, "Including any whom a client had named.")
    changed = list_of(Learner, "As they are afterwards.")
    returning = list_of(Learner, "They were inactive.")
    unchanged = list_of(Learner, "They were already as listed.")
    leaving = list_of(Learner, "They become inactive.")
    skipped = list_of(LeftOutRow, "Rows that are not students, and repeats.")
    conflicts = list_of(LeftOutRow, "Rows that could be more than one student.")


class LikelyDuplicate(Schema):
    keep = fields.Nested(Learner, **about("The one who is better known."))
    other = fields.Nested(Learner, **about("The likely duplicate."))
    reason = fields.String(**about("What they share."))


class DuplicatePage(Page):
    items = list_of(LikelyDuplicate, "In order of id.")


class PersonalLink(Learner):
    url = fields.String(**about("It signs them in. It cannot be shown again."))


class PersonalLinks(Schema):
    links = list_of(PersonalLink, "By family name.")


class Revoked(Schema):
    revoked = fields.Boolean(**about("Always true."))


class Credential(Schema):
    id = fields.String(**about("For revoking it."))
    name = fields.String(**about("As it was given."))
    role = one_of(keys.ROLES, "Of an API key.", required=False)
    created_at = fields.DateTime(**about("In UTC."))
    revoked_at = fields.DateTime(**or_null("Null until it is revoked."))
    made_by = fields.String(
        **optional("The instructor behind an API key, whose removal revokes it.", allow_none=True)
    )
    paused = fields.Boolean(
        **optional("Whether an LMS says that they are no longer an instructor.")
    )


class CredentialPage(Page):
    items = list_of(Credential, "In order of id.")


class NewKey(Credential):
    key = fields.String(**about("It cannot be shown again."))


class NewCourseLink(Credential):
    url = fields.String(**about("It cannot be shown again."))
