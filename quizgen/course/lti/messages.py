"""What a launch says, read from its claims."""

import re
from typing import NamedTuple, Self
from urllib.parse import parse_qs, urlsplit

from quizgen.course.lti.addresses import origin
from quizgen.course.lti.documents import Document, address, exact, part, texts, words
from quizgen.course.lti.errors import Refused
from quizgen.course.lti.vocabulary import (
    CLAIM,
    DEEP_LINKING,
    GRADES_CLAIM,
    LINK_REQUEST,
    MEMBERS_CLAIM,
    PICK_REQUEST,
    SCORE_SCOPE,
)
from quizgen.course.people.entries import Entry, tidy
from quizgen.errors import quoted

_MEMBERSHIP = re.compile(r"https?://purl\.imsglobal\.org/vocab/lis/v2/membership[#/]")


class User(NamedTuple):
    subject: str
    role: str
    """Empty for someone who is neither student nor staff of this course."""
    is_test: bool
    """The pupil of Canvas's Student View."""
    described: Document

    @classmethod
    def read(cls, subject: str, roles: list[str], described: Document) -> Self:
        return cls(subject, _role(roles), any(r.endswith("#TestUser") for r in roles), described)

    @property
    def is_on_moodle(self) -> bool:
        """Its launches say so. Its roster does not, but has a field of its own."""
        product = words(part(self.described, CLAIM + "tool_platform"), "product_family_code")
        return product.lower() == "moodle" or "ext_user_username" in self.described

    def entry(self, scheme: str) -> Entry:
        said, lis = self.described, part(self.described, CLAIM + "lis")
        identifiers = {
            scheme: self.subject,
            "student_id": words(lis, "person_sourcedid") or words(said, "lis_person_sourcedid"),
            "username": words(part(said, CLAIM + "ext"), "user_username")
            or words(said, "ext_user_username"),
            "email": words(said, "email"),
        }
        # Canvas sends the name of a variable for which it has no value.
        known = {k: v for k, v in identifiers.items() if v and (k == scheme or v[0] != "$")}
        given, family = words(said, "given_name", 99), words(said, "family_name", 99)
        return tidy(Entry(known, words(said, "name"), given_name=given, family_name=family))


class Message(NamedTuple):
    user: User
    deployment: str
    context_id: str
    context_title: str
    link_id: str
    """Empty when the LMS asks for content to be chosen."""
    link_title: str
    item: str
    column_url: str
    columns_url: str
    members_url: str
    return_url: str
    picking: Document
    """The settings of a request to choose content."""


def read(claims: Document, public_url: str) -> Message:
    kind, context = words(claims, CLAIM + "message_type"), part(claims, CLAIM + "context")
    if claims.get(CLAIM + "version") != "1.3.0" or kind not in (LINK_REQUEST, PICK_REQUEST):
        raise Refused(f"quizgen takes an LTI 1.3.0 {LINK_REQUEST} or {PICK_REQUEST}, and no other.")
    target = address(claims, CLAIM + "target_link_uri")
    if target or kind == LINK_REQUEST:
        require_own(target, public_url)
    link = part(claims, CLAIM + "resource_link") if kind == LINK_REQUEST else {}
    picking = part(claims, DEEP_LINKING + "deep_linking_settings") if kind == PICK_REQUEST else {}
    grades, shown = part(claims, GRADES_CLAIM), part(claims, CLAIM + "launch_presentation")
    message = Message(
        User.read(exact(claims, "sub"), texts(claims, CLAIM + "roles"), claims),
        deployment=exact(claims, CLAIM + "deployment_id"),
        context_id=exact(context, "id"),
        context_title=words(context, "title", 90) or words(context, "label", 90) or "Course",
        link_id=exact(link, "id"),
        link_title=words(link, "title"),
        item=parse_qs(urlsplit(target).query).get("item", [""])[0],
        column_url=address(grades, "lineitem") if SCORE_SCOPE in texts(grades, "scope") else "",
        columns_url=address(grades, "lineitems"),
        members_url=address(part(claims, MEMBERS_CLAIM), "context_memberships_url"),
        return_url=address(picking, "deep_link_return_url") or address(shown, "return_url"),
        picking=picking,
    )
    for value, what in (
        (message.deployment, "deployment id"),
        (message.user.subject, "user. Sign in to the LMS first"),
        (message.context_id, "course. Open quizgen from inside a course"),
        (message.link_id or kind == PICK_REQUEST, "resource link"),
        (picking.get("deep_link_return_url") or kind == LINK_REQUEST, "address to return to"),
    ):
        if not value:
            raise Refused(f"The launch names no {what}.")
    return message


def require_own(target: str, public_url: str) -> None:
    if origin(target) is None or origin(target) != origin(public_url):
        raise Refused(
            f"The link's target, {quoted(target, 80)}, is not at quizgen's public address, "
            f"{public_url}. Correct the tool's URL in the LMS, or quizgen's --url."
        )


def _role(roles: list[str]) -> str:
    """Only roles in the course count: Canvas also lists those held anywhere in the school."""
    held = [_MEMBERSHIP.sub("", role).split("#") for role in roles]
    # An assistant is also given the role of instructor, of which theirs is a part.
    if any(names[-1].startswith(("TeachingAssistant", "Grader")) for names in held):
        return "assistant"
    if any(names[0] in ("Instructor", "Administrator") for names in held):
        return "instructor"
    return "student" if any(names[0] == "Learner" for names in held) else ""
