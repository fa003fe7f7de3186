"""Who may do what in their own course. Another course's things do not exist for them."""

from enum import Enum
from typing import Protocol

from quizgen.course.errors import Forbidden
from quizgen.store.assessments import Assessment


class Actor(Protocol):
    """An API key, a member of staff or a student."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def role(self) -> str: ...
    @property
    def course_id(self) -> str: ...


class Right(Enum):
    """The roles that have each, and what the others are told."""

    RUN = ("instructor",), "Only an instructor may do this."
    ASSIST = ("instructor", "assistant"), "Only an instructor or an assistant may do this."
    SEE_WORK = ("instructor", "assistant", "lms"), "Only the course's staff may see this."
    SIT = (
        ("instructor", "lms", "student"),
        "Homework and exams need your personal link, or a link in your LMS.",
    )

    def __init__(self, roles: tuple[str, ...], refusal: str) -> None:
        self.roles, self.refusal = roles, refusal


def may(actor: Actor, right: Right) -> bool:
    return actor.role in right.roles


def require(actor: Actor, right: Right) -> None:
    if not may(actor, right):
        raise Forbidden(right.refusal)


def sees_keys(actor: Actor, assessment: Assessment, now: str) -> bool:
    """Of those who may see the class's work."""
    return may(actor, Right.RUN) or (may(actor, Right.SEE_WORK) and assessment.is_released(now))


def sees_marks(actor: Actor, assessment: Assessment, now: str) -> bool:
    """An exam's verdicts and scores would give its keys away."""
    return sees_keys(actor, assessment, now) if assessment.is_exam else may(actor, Right.SEE_WORK)


def require_marks(actor: Actor, assessment: Assessment, now: str) -> None:
    require(actor, Right.SEE_WORK)
    if not sees_marks(actor, assessment, now):
        raise Forbidden("Until this exam's results are released, only an instructor may see them.")
