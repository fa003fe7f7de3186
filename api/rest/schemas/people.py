"""Learners, rosters, personal links, API keys and course links."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from quizgen.course import keys
from quizgen.course.people.headings import FIELDS
from quizgen.course.people.roster import MAX_EXTRA_PERCENT
from quizgen.course.people.sheets import ENCODINGS

from .replies import _Page, about, list_of
from .requests import Flag, Identifier, PageQuery, Request

_STANDINGS = ("active", "inactive", "guest")
_PREVIEW = "Say what would change, and change nothing."
_ONLY_ADD = "Leave active those who are not listed."


def _optional(description: str, example: object = None, **options: Any) -> dict[str, Any]:
    return about(description, example, required=False, **options)


class _Columns(fields.String):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        pairs = [pair.strip().partition(":") for pair in value.split(",")]
        if all(f in FIELDS and n.isdecimal() and len(n) < 4 for f, _, n in pairs):
            return {field: int(number) - 1 for field, _, number in pairs}
        raise ValidationError(f"Must be like name:1,email:3, with fields from {', '.join(FIELDS)}.")


class StudentRequest(Request):
    name = fields.String(**_optional("Whole, or as `Family, Given`.", "Ada Lovelace"))
    given_name = fields.String(**_optional("With `family_name`, in place of `name`."))
    family_name = fields.String(**_optional("With `given_name`."))
    section = Identifier(**_optional("Their section."))
    student_id = Identifier(**_optional("Send it as text, to keep leading zeros.", "0012345"))
    username = fields.String(**_optional("Their login in the LMS."))
    email = fields.String(**_optional("Their e-mail address."))
    canvas_id = Identifier(**_optional("Canvas's own number for them."))
    learner = Identifier(**_optional("Your own id for them, if it is none of the others."))


class StudentChange(StudentRequest):
    active = Flag(**_optional("An inactive student cannot sign in. Their work is kept."))
    extra_percent = fields.Integer(
        strict=True,
        **_optional("Of every exam's time.", 50, validate=validate.Range(0, MAX_EXTRA_PERCENT)),
    )


class RosterRequest(Request):
    students = list_of(StudentRequest, "The class.", validate=validate.Length(min=1))
    preview = Flag(**_optional(_PREVIEW, load_default=False))
    only_add = Flag(**_optional(_ONLY_ADD, load_default=False))


class RosterFileQuery(Request):
    preview = fields.Boolean(**_optional(_PREVIEW, load_default=False))
    only_add = fields.Boolean(**_optional(_ONLY_ADD, load_default=False))
    columns = _Columns(**_optional("If headings do not say. They count from 1.", "name:1,email:3"))
    encoding = fields.String(
        **_optional("If it is guessed wrongly.", validate=validate.OneOf(ENCODINGS))
    )


class LearnerQuery(PageQuery):
    standing = fields.String(**_optional("Only these.", validate=validate.OneOf(_STANDINGS)))


class MergeRequest(Request):
    keep = Identifier(**about("The learner who remains, and whose sittings count."))
    other = Identifier(**about("The duplicate."))


class PersonalLinkRequest(Request):
    learner = Identifier(**_optional("Just this student. By default, every active one."))
    only_without = Flag(**_optional("Only those who have no link yet.", load_default=False))


class NameRequest(Request):
    name = fields.String(**about("What to call it in the list.", "Autumn"))


class KeyRequest(NameRequest):
    role = fields.String(**about("What it may do.", "lms", validate=validate.OneOf(keys.ROLES)))


class Learner(Schema):
    id = fields.String(**about("quizgen's own. It will do as a `learner`.", allow_none=True))
    learner = fields.String(**about("What replies call them.", "0012345"))
    name = fields.String(**about("Empty if it is not known.", "Ada Lovelace"))
    given_name = fields.String(**about("Empty unless a roster told the parts apart."))
    family_name = fields.String(**about("Likewise."))
    section = fields.String(**about("Or empty."))
    standing = fields.String(
        **about("A `guest` was never on the roster.", validate=validate.OneOf(_STANDINGS))
    )
    identifiers = fields.Dict(values=fields.List(fields.String()), **about("By scheme."))
    extra_percent = fields.Integer(**_optional("Only for an instructor's key."))


class LearnerPage(_Page):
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


class DuplicatePage(_Page):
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
    role = fields.String(**_optional("Of an API key."))
    created_at = fields.String(**about("In UTC."))
    revoked_at = fields.String(**about("Null while it works.", allow_none=True))


class CredentialPage(_Page):
    items = list_of(Credential, "In order of id.")


class NewKey(Credential):
    key = fields.String(**about("It cannot be shown again."))


class NewCourseLink(Credential):
    url = fields.String(**about("It cannot be shown again."))
