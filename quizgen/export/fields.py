"""A part in the terms that every LMS can grade: numbers, single choices and sets of ticks."""

from decimal import Decimal
from typing import NamedTuple

from quizgen.answers.tolerance import Tolerance


class Slip(NamedTuple):
    """A wrong number that has feedback. It never overlaps the key."""

    value: Decimal
    margin: Decimal
    feedback: str


class NumberField(NamedTuple):
    """Right within `value` ± `margin`, the ends included."""

    value: Decimal
    margin: Decimal
    slips: tuple[Slip, ...] = ()
    label: str = ""
    """Which entry of a vector or matrix this is, in plain text."""


class Alternative(NamedTuple):
    text: str
    """Markdown."""
    right: bool
    feedback: str = ""


class ChoiceField(NamedTuple):
    """Pick one. More than one may be right."""

    options: tuple[Alternative, ...]
    label: str = ""
    """Which position of a sequence this is, in plain text."""


class TicksField(NamedTuple):
    """Pick all the right ones. At least one is, and at least one is not."""

    options: tuple[Alternative, ...]


Field = NumberField | ChoiceField | TicksField


class Lowered(NamedTuple):
    """Its fields share the part's weight equally."""

    name: str
    prompt: str
    """Markdown. It ends with whatever the lowering adds to the question."""
    instructions: str
    """Plain text on what to enter and how closely it is marked. It may be empty."""
    weight: float
    rows: tuple[tuple[Field | str, ...], ...]
    """As they are laid out. A string is a sequence's label that the prompt gives away."""
    tolerance: Tolerance | None = None
    """For numbers: what `instructions` states, and what each margin comes from."""

    @property
    def fields(self) -> list[Field]:
        return [cell for row in self.rows for cell in row if not isinstance(cell, str)]
