"""Climbing the hint ladder. A rung opens with attempts, and is shown only when it is asked for."""

from typing import Literal, NamedTuple

from quizgen.course import attempts
from quizgen.course.assessing.sitting import Caller
from quizgen.course.errors import Closed
from quizgen.store import Database, assessments, sittings, submissions, variants
from quizgen.store.variants import Issued
from quizgen.wording import counted


class Rung(NamedTuple):
    name: str
    state: Literal["locked", "open", "shown"]
    attempts_to_go: int
    text: str | None
    """None until it is shown."""


def rungs(database: Database, issued: Issued) -> list[Rung]:
    """The hints, and last the solution, except in homework. A student may see all of this."""
    if issued.sitting_id:
        sitting = sittings.get(database, issued.sitting_id)
        assessment = assessments.get(database, sitting.assessment_id)
        if assessment.is_exam:
            raise Closed("An exam has no hints.", "no-hint")
        if not assessment.hints:
            return []
    answered = submissions.count_answered(database, issued.id)

    def rung(name: str, text: str, is_shown: bool) -> Rung:
        if is_shown:
            return Rung(name, "shown", 0, text)
        to_go = max(getattr(issued.ladder, name) - answered, 0)
        return Rung(name, "locked" if to_go else "open", to_go, None)

    named = enumerate(zip(issued.ladder._fields[:-1], issued.variant.hints, strict=False))
    hints = [rung(name, hint, place < issued.hints_shown) for place, (name, hint) in named]
    if issued.sitting_id:
        return hints
    return [*hints, rung("solution", issued.variant.solution, issued.closed_at is not None)]


def show(database: Database, caller: Caller, variant_id: str, number: int | None = None) -> Issued:
    """Show the hints up to this one, counted from 1. By default, that is the next."""
    issued = attempts.find(database, caller, variant_id)
    number = issued.hints_shown + 1 if number is None else number
    hints = [rung for rung in rungs(database, issued) if rung.name != "solution"]
    attempts.check_not_paused(issued)
    if issued.sitting_id and sittings.get(database, issued.sitting_id).is_over(
        database.timestamp()
    ):
        raise Closed("This homework has closed.", "sitting-over")
    if issued.closed_at:
        raise Closed("This variant is closed, so there are no more hints.", "variant-closed")
    if not 1 <= number <= len(hints):
        raise Closed("There are no more hints, only the solution.", "no-hint")
    if to_go := hints[number - 1].attempts_to_go:
        raise Closed(f"That hint opens after {counted(to_go, 'more attempt')}.", "no-hint")
    variants.show_hints(database, issued.id, number)
    return issued._replace(hints_shown=max(number, issued.hints_shown))
