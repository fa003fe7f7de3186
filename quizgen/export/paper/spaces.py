"""Where a student writes an answer, and what they are told. Neither depends on the key's value."""

from typing import Any, NamedTuple

from quizgen.answers.array import ArrayKey, nested
from quizgen.answers.choice import ChoiceKey
from quizgen.answers.conditions import ConditionsKey
from quizgen.answers.direction import DirectionKey
from quizgen.answers.expression import ExpressionKey
from quizgen.answers.labels import LabelKey
from quizgen.answers.number import IntegerKey, NumberKey
from quizgen.answers.numeric import NumericKey
from quizgen.answers.selection import SetKey
from quizgen.answers.sequence import SequenceKey
from quizgen.answers.span import SpanKey
from quizgen.export.substitutes import NONE_OF_THESE, needs_none_option, option_texts
from quizgen.formula.printing import name_latex
from quizgen.variant import Part

NO_SOLUTION = "There is no solution"

_LONGEST_ROW = 8
_SHORT_OPTION = 24
"""Characters up to which options stand side by side."""


class Space(NamedTuple):
    """Shown in this order: the legend, the room, the cells or the line, and the ticks."""

    legend: tuple[str, ...] = ()
    room: int = 0
    """For working, in millimetres."""
    cells: tuple[tuple[str, ...], ...] = ()
    """Rows of boxes, each with its label or none."""
    line: bool = False
    """One box as wide as the page, which says nothing of the answer's length."""
    ticks: tuple[str, ...] = ()
    ticks_in_a_row: bool = True


def space_for(part: Part) -> Space:
    key = part.key
    if isinstance(key, NumberKey):
        return Space(room=8, cells=(("",),))
    if isinstance(key, ArrayKey):
        or_none = isinstance(key, ConditionsKey) and key.or_none
        return Space(room=10, cells=_cells(key), ticks=(NO_SOLUTION,) * or_none)
    if isinstance(key, SequenceKey):
        if marks_for(part):
            return Space(tuple(printed_options(part).values()), line=True)
        return Space(room=16, line=True)
    if isinstance(key, LabelKey):
        # Or else an empty answer could not be told from no answer.
        may_be_empty = isinstance(key, SetKey) and needs_none_option(part)
        ticks = (*printed_options(part).values(), *[NONE_OF_THESE] * may_be_empty)
        return Space(ticks=ticks, ticks_in_a_row=not marks_for(part))
    return Space(room=16, line=True)


def marks_for(part: Part) -> dict[str, str]:
    """The number printed by each option, where options are too long to write out or to quote."""
    if isinstance(part.key, SequenceKey):
        needed = any(label != text for label, text in part.options)
    else:
        needed = any(len(text) > _SHORT_OPTION for _, text in part.options)
    return {label: str(n) for n, (label, _) in enumerate(part.options, 1) if needed}


def printed_options(part: Part) -> dict[str, str]:
    marks = marks_for(part)
    return {
        label: f"**{marks[label]}**\u2002{text}" if marks else text
        for label, text in option_texts(part).items()
    }


def _cells(key: ArrayKey) -> tuple[tuple[str, ...], ...]:
    """Given entries stay empty too: which weights a step leaves alone can be another part's key."""
    if isinstance(key, ConditionsKey):
        cells = [f"${name_latex(name)}$" for name in key.entries]
    else:
        cells = [""] * len(key.value)
    width = key.shape[1] if len(key.shape) == 2 else _LONGEST_ROW
    return tuple(map(tuple, nested(cells, (0, width))))


def instructions_for(part: Part) -> str:
    key = part.key
    if isinstance(key, NumericKey):
        worked_out = " Leave no arithmetic undone." * key.evaluated
        return _for_numbers(key) + (worked_out or _forbidding(key.forbid))
    if isinstance(key, ExpressionKey):
        return _for_expression(key) + _forbidding(key.forbid)
    if isinstance(key, SequenceKey):
        return (
            f"Write {'their numbers' if marks_for(part) else 'them'} in order, from left to right."
        )
    if isinstance(key, ChoiceKey):
        return "Tick one."
    if isinstance(key, SpanKey):
        return f"Tick at most {key.most}. Any choice that works is right."
    assert isinstance(key, SetKey)
    return "Tick all that apply." + " Wrong ticks cancel right ones." * key.partial


def _for_numbers(key: NumericKey[Any]) -> str:
    closeness, inexact = key.tolerance.words(), any(key.tolerance)
    if isinstance(key, IntegerKey):
        return "Give a whole number."
    if isinstance(key, NumberKey):
        return f"Give a number, {closeness}." if inexact else "Give the exact number."
    if isinstance(key, ConditionsKey):
        return "Any numbers that work are right." + f" Equalities must hold {closeness}." * inexact
    if isinstance(key, DirectionKey):
        scaled = f": scaled to length 1, each entry is marked {closeness}" * inexact
        return f"Any non-zero multiple is right{scaled}."
    return f"Give each number {closeness}."


def _for_expression(key: ExpressionKey) -> str:
    variables, positive, whole = (
        ", ".join(f"${name_latex(name)}$" for name in names) for names in key.domain
    )
    facts = "; ".join(
        f"{names} {fact}" for names, fact in ((positive, "positive"), (whole, "whole")) if names
    )
    asked = f"an expression in {variables}" if variables else "an exact expression"
    return f"Give {asked}{f' ({facts})' * bool(facts)}. Any equivalent form is right."


def _forbidding(functions: tuple[str, ...]) -> str:
    return f" Your answer may not use {' or '.join(functions)}." if functions else ""
