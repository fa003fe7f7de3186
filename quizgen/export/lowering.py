"""The one step that every LMS format shares: each part becomes what an LMS can grade."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from flint import fmpq

from quizgen.answers.array import ArrayKey, VectorKey, nested
from quizgen.answers.choice import ChoiceKey
from quizgen.answers.direction import DirectionKey, unit_length
from quizgen.answers.expression import ExpressionKey
from quizgen.answers.number import NumberKey
from quizgen.answers.selection import SetKey
from quizgen.answers.sequence import SequenceKey
from quizgen.answers.tolerance import USUAL_TOLERANCE, Tolerance
from quizgen.export.fields import (
    Alternative,
    ChoiceField,
    Field,
    Lowered,
    NumberField,
    Slip,
    TicksField,
)
from quizgen.export.job import Report
from quizgen.export.substitutes import menu_of_answers, option_texts, telling_point
from quizgen.formula.arithmetic import TEN, Real, centre, magnitude
from quizgen.formula.printing import name_latex
from quizgen.numerals import exact_text, significant
from quizgen.variant import Part, Variant

_DIGITS = 12
_NO_MORE = "(no more)"

Note = Callable[[str], None]
Wrong = Sequence[tuple[Sequence[Real], str]]
"""The entries of each named mistake, and its feedback."""


def lower(variant: Variant, report: Report) -> list[Lowered]:
    """The parts that can be graded. The report is told what was changed or left out."""
    lowered = []
    for part in variant.parts:
        where = f"{variant.template}: {part.name}"
        if part.follows:
            report.changed("", "An LMS gives no follow-through marks after an earlier slip.")
        found = _lower_part(part, partial(report.changed, where))
        if found is None and (found := as_one_choice(part)):
            report.changed(where, "It became a choice between a right answer and wrong ones.")
        if found:
            lowered.append(found)
        else:
            report.left_out(where, "An LMS cannot grade it, and it has no wrong answers to offer.")
    return lowered


def as_one_choice(part: Part) -> Lowered | None:
    """Any part, as a choice among whole answers."""
    options = menu_of_answers(part)
    if len(options) < 2:
        return None
    prompt = f"{part.prompt} Choose a right answer from these."
    return Lowered(part.name, prompt, "", part.weight, ((ChoiceField(options),),))


def _lower_part(part: Part, note: Note) -> Lowered | None:
    key = part.key
    if isinstance(key, ChoiceKey):
        return _choice(part, key)
    if key.also:
        return None
    if getattr(key, "partial", True) is False:
        note("It was all or nothing, and now gives partial credit.")
    if isinstance(key, NumberKey):
        wrong = [((key.read(m.answer),), m.feedback) for m in part.mistakes]
        return _numbers(part, (key.value,), wrong, key.tolerance, note)
    if isinstance(key, VectorKey):
        wrong_rows = [(key.read(m.answer), m.feedback) for m in part.mistakes]
        return _numbers(part, key.value, wrong_rows, key.tolerance, note)
    if isinstance(key, DirectionKey):
        return _direction(part, key, note)
    if isinstance(key, ExpressionKey):
        return _expression(part, key, note)
    if isinstance(key, SetKey):
        return _ticks(part, key)
    if isinstance(key, SequenceKey):
        return _positions(part, key, note)
    return None


def _numbers(
    part: Part, values: Sequence[Real], wrong: Wrong, tolerance: Tolerance, note: Note
) -> Lowered:
    key = part.key
    if not any(tolerance) and any(
        centre(x) != fmpq(*_decimal(x).as_integer_ratio()) for x in values
    ):
        note("An exact fraction cannot be typed, so it is marked to within 0.2%.")
        tolerance = USUAL_TOLERANCE
    shape = key.shape if isinstance(key, ArrayKey) else ()
    given = key.given if isinstance(key, VectorKey) else ()
    cells: list[Field | str] = []
    for place, value in enumerate(values):
        if place in given:
            cells.append(tolerance.write(value))
            continue
        slips: list[Slip] = []
        taken = [value]
        for entries, feedback in wrong:
            if not any(tolerance.overlaps(entries[place], other) for other in taken):
                taken.append(slip := entries[place])
                slips.append(Slip(_decimal(slip), _decimal(tolerance.around(slip)), feedback))
        margin = _decimal(tolerance.around(value))
        cells.append(NumberField(_decimal(value), margin, tuple(slips), _label(place, shape)))
    rows = tuple(map(tuple, nested(cells, shape))) if len(shape) == 2 else (tuple(cells),)
    asked = "a whole number" if key.kind == "integer" else f"a decimal, marked {tolerance.words()}"
    instructions = f"Enter {'each as ' * bool(shape)}{asked}."
    return Lowered(part.name, part.prompt, instructions, part.weight, rows, tolerance)


def _label(place: int, shape: tuple[int, ...]) -> str:
    if len(shape) == 2:
        return f"row {place // shape[1] + 1}, column {place % shape[1] + 1}"
    return f"entry {place + 1}" if shape else ""


def _decimal(value: Real) -> Decimal:
    middle = centre(value)
    if middle.q == 1:
        return Decimal(int(middle.p))
    if middle.height_bits() < 32 and "/" not in (text := exact_text(middle)):
        return Decimal(text)
    mantissa, exponent = significant(middle, _DIGITS)
    return Decimal(f"{mantissa}e{exponent}").normalize()


def _direction(part: Part, key: DirectionKey, note: Note) -> Lowered:
    note("It asks for the one multiple that has length 1 and a stated sign.")
    unit = unit_length(key.value) or []
    # An entry that is near 0 would leave the sign to rounding.
    anchor = next(n for n, entry in enumerate(unit) if magnitude(entry) ** 2 * 4 * len(unit) > 1)

    def facing(entries: Sequence[Real]) -> list[Real]:
        return [-entry if entries[anchor] < 0 else entry for entry in entries]

    mistakes = ((unit_length(key.read(m.answer)), m.feedback) for m in part.mistakes)
    wrong = [(facing(entries), feedback) for entries, feedback in mistakes if entries]
    tolerance = key.tolerance if any(key.tolerance) else Tolerance(abs=TEN**-3)
    lowered = _numbers(part, facing(unit), wrong, tolerance, note)
    rule = f"Scale it to length 1, with entry {anchor + 1} positive."
    return lowered._replace(prompt=f"{part.prompt} {rule}")


def _expression(part: Part, key: ExpressionKey, note: Note) -> Lowered | None:
    mistakes = [key.read(mistake.answer) for mistake in part.mistakes]
    found = telling_point(key, mistakes)
    if found is None:
        return None
    note("It asks for the expression's value at one point.")
    point, (value, *others) = found
    wrong = [((other,), m.feedback) for other, m in zip(others, part.mistakes, strict=True)]
    lowered = _numbers(part, (value,), wrong, USUAL_TOLERANCE, note)
    at = ", ".join(f"${name_latex(name)} = {exact_text(centre(x))}$" for name, x in point.items())
    task = f"Enter the value of your expression at {at}." if at else "Enter its value."
    return lowered._replace(prompt=f"{part.prompt} {task}")


def _choice(part: Part, key: ChoiceKey) -> Lowered:
    feedback = {mistake.answer: mistake.feedback for mistake in part.mistakes}
    options = tuple(
        Alternative(text, key.score(label) == 1, feedback.get(label, ""))
        for label, text in option_texts(part).items()
    )
    return _plain(part, "", ChoiceField(options))


def _ticks(part: Part, key: SetKey) -> Lowered:
    # A mistake that differs from the key in one label speaks when that label is ticked.
    differences = ((key.read(m.answer) - key.value, m.feedback) for m in part.mistakes)
    feedback = {min(extra): text for extra, text in differences if len(extra) == 1}
    options = [
        Alternative(text, label in key.value, feedback.get(label, ""))
        for label, text in option_texts(part).items()
    ]
    # Always offered, or its presence would give the answer away.
    options.append(Alternative("None of these", not key.value))
    return _plain(part, "Choose all that apply.", TicksField(tuple(options)))


def _positions(part: Part, key: SequenceKey, note: Note) -> Lowered:
    note("It became one choice for each position, each marked on its own.")
    mistakes = [(key.read(m.answer), m.feedback) for m in part.mistakes]
    # With room to go on too long, the number of boxes is no clue and stopping is tested.
    every_label_once = sorted(key.value) == sorted(key.labels)
    length = len(key.value) + (
        not every_label_once or any(len(m) > len(key.value) for m, _ in mistakes)
    )
    texts: dict[Any, str] = {
        **option_texts(part),
        **({None: _NO_MORE} if length > len(key.value) else {}),
    }
    cells: list[Field | str] = list(key.value[: key.given])
    for place in range(key.given, length):
        feedback = {
            _at(labels, place): text
            for labels, text in reversed(mistakes)
            if labels[:place] == key.value[:place]
        }
        right = _at(key.value, place)
        options = tuple(
            Alternative(text, label == right, "" if label == right else feedback.get(label, ""))
            for label, text in texts.items()
        )
        cells.append(ChoiceField(options, f"position {place + 1}"))
    return _plain(part, "Choose what comes at each position, in order.", *cells)


def _at(labels: Sequence[str], place: int) -> str | None:
    return labels[place] if place < len(labels) else None


def _plain(part: Part, instructions: str, *cells: Field | str) -> Lowered:
    return Lowered(part.name, part.prompt, instructions, part.weight, (cells,))
