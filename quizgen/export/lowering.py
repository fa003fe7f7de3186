"""The one step that every LMS format shares: each part becomes what an LMS can grade."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from quizgen.answers.array import VectorKey
from quizgen.answers.choice import ChoiceKey
from quizgen.answers.direction import DirectionKey, unit_length
from quizgen.answers.expression import ExpressionKey
from quizgen.answers.number import NumberKey
from quizgen.answers.selection import SetKey
from quizgen.answers.sequence import SequenceKey
from quizgen.answers.tolerance import USUAL_TOLERANCE, Tolerance
from quizgen.authoring.stream import Stream
from quizgen.export.fields import Alternative, ChoiceField, Field, Lowered, TicksField
from quizgen.export.job import Report
from quizgen.export.number_fields import Note, decimal, mistaken_number, numbers
from quizgen.export.substitutes import (
    NONE_OF_THESE,
    menu_of_answers,
    needs_none_option,
    option_texts,
    telling_point,
)
from quizgen.formula.arithmetic import TEN, Real, centre, magnitude
from quizgen.formula.printing import name_latex
from quizgen.numerals import exact_text
from quizgen.variant import Part, Variant

_NO_MORE = "(no more)"
_MOST_REMEMBERED = 512


class _Outcome(NamedTuple):
    part: Part
    """Held so that no other part can come to have its id."""
    lowered: Lowered | None
    notes: list[str]


# By id, since a template may give many variants the very same part.
_remembered: dict[int, _Outcome] = {}


def lower(variant: Variant, report: Report) -> list[Lowered]:
    """The parts that can be graded. The report is told what was changed or left out."""
    lowered = []
    for part in variant.parts:
        if part.follows:
            report.changed("", "An LMS gives no follow-through marks after an earlier slip.")
        _, found, notes = _remembered.get(id(part)) or _outcome(part)
        for note in notes:
            report.changed(f"{variant.template}: {part.name}", note)
        if found:
            lowered.append(found)
        else:
            why = "An LMS cannot grade it, and it has no wrong answers to offer."
            report.left_out(f"{variant.template}: {part.name}", why)
    return lowered


def _outcome(part: Part) -> _Outcome:
    notes: list[str] = []
    found = _lower_part(part, notes.append)
    if found is None and (found := as_one_choice(part)):
        notes.append("It became a choice between a right answer and wrong ones.")
    outcome = _Outcome(part, found, notes)
    # One that follows from others seldom comes again, and would crowd out those that do.
    if not part.follows:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[id(part)] = outcome
    return outcome


def as_one_choice(part: Part) -> Lowered | None:
    """Any part, as a choice among whole answers."""
    options = menu_of_answers(part)
    if len(options) < 2:
        return None
    prompt = _extended(part.prompt, "Choose a right answer from these.")
    return Lowered(part.name, prompt, "", part.weight, ((ChoiceField(options),),))


def _extended(prompt: str, sentence: str) -> str:
    # On the last line of a table, the sentence would be dropped as a spare cell.
    return f"{prompt}\n\n{sentence}" if "\n\n" in prompt else f"{prompt} {sentence}"


def _lower_part(part: Part, note: Note) -> Lowered | None:
    key = part.key
    if isinstance(key, ChoiceKey):
        return _choice(part, key)
    if key.also:
        return None
    if getattr(key, "partial", True) is False:
        note("It was all or nothing, and now gives partial credit.")
    if isinstance(key, NumberKey):
        wrong = [((mistaken_number(key, m.answer),), m.feedback) for m in part.mistakes]
        return numbers(part, (key.value,), wrong, key.tolerance, note)
    if isinstance(key, VectorKey):
        wrong_rows = [([*map(decimal, key.read(m.answer))], m.feedback) for m in part.mistakes]
        return numbers(part, key.value, wrong_rows, key.tolerance, note)
    if isinstance(key, DirectionKey):
        return _direction(part, key, note)
    if isinstance(key, ExpressionKey):
        return _expression(part, key, note)
    if isinstance(key, SetKey):
        return _ticks(part, key)
    if isinstance(key, SequenceKey):
        return _positions(part, key, note)
    return None


def _direction(part: Part, key: DirectionKey, note: Note) -> Lowered:
    note("It asks for the one multiple that has length 1 and a stated sign.")
    unit = unit_length(key.value) or []
    # An entry that is near 0 would leave the sign to rounding.
    anchor = next(n for n, entry in enumerate(unit) if magnitude(entry) ** 2 * 4 * len(unit) > 1)

    def facing(entries: Sequence[Real]) -> list[Real]:
        return [-entry if entries[anchor] < 0 else entry for entry in entries]

    mistakes = ((unit_length(key.read(m.answer)), m.feedback) for m in part.mistakes)
    wrong = [([*map(decimal, facing(entries))], text) for entries, text in mistakes if entries]
    tolerance = key.tolerance if any(key.tolerance) else Tolerance(abs=TEN**-3)
    lowered = numbers(part, facing(unit), wrong, tolerance, note)
    rule = f"Scale it to length 1, with entry {anchor + 1} positive."
    return lowered._replace(prompt=_extended(part.prompt, rule))


def _expression(part: Part, key: ExpressionKey, note: Note) -> Lowered | None:
    mistakes = [key.read(mistake.answer) for mistake in part.mistakes]
    found = telling_point(key, mistakes)
    if found is None:
        return None
    note("It asks for the expression's value at one point.")
    point, (value, *others) = found
    wrong = [((decimal(x),), m.feedback) for x, m in zip(others, part.mistakes, strict=True)]
    lowered = numbers(part, (value,), wrong, USUAL_TOLERANCE, note)
    at = ", ".join(f"${name_latex(name)} = {exact_text(centre(x))}$" for name, x in point.items())
    task = f"Enter the value of your expression at {at}." if at else "Enter its value."
    return lowered._replace(prompt=_extended(part.prompt, task))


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
    if needs_none_option(part):
        options.append(Alternative(NONE_OF_THESE, not key.value))
    return _plain(part, "Choose all that apply.", TicksField(tuple(options)))


def _positions(part: Part, key: SequenceKey, note: Note) -> Lowered:
    note("It became one choice for each position, each marked on its own.")
    mistakes = [(key.read(m.answer), m.feedback) for m in part.mistakes]
    # From none to two spare boxes, so that their number does not say where the answer stops.
    spare = Stream(f"{part.prompt} {key.answer} {key.labels} {part.mistakes}").below(3)
    goes_on = any(labels[: len(key.value)] == key.value for labels, _ in mistakes)
    length = max(len(key.value) + max(spare, goes_on), key.given + 1)
    texts: dict[Any, str] = {**option_texts(part), None: _NO_MORE}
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
