"""Faults in what a variant shows: its text and its figures."""

import re
from collections.abc import Iterator

from quizgen.answers.conditions import ConditionsKey
from quizgen.authoring.holes import hole_names
from quizgen.authoring.parts import PartDraft
from quizgen.authoring.question import Question
from quizgen.checks.faults import Fault, Kind
from quizgen.render.html import latex_errors
from quizgen.variant import Variant

_ALL_ZEROS = str.maketrans("123456789", "0" * 9)


class Proofreader:
    """Reads the variants of one template. Texts that differ only in their digits are read once."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._read: set[str] = set()
        self._names: dict[str, set[str]] = {}

    def faults(self, variant: Variant) -> Iterator[Fault]:
        for place, text in _markdown(variant):
            if (outline := text.translate(_ALL_ZEROS)) not in self._read:
                self._read.add(outline)
                yield from self._leftover_holes(place, text)
                for error in latex_errors(text):
                    yield Fault(Kind.LATEX, f"In {place}: {error}", place)
        yield from self._leftover_holes("the title", variant.title)
        for number, figure in enumerate(variant.figures, 1):
            place = f"figure {number}"
            yield from self._leftover_holes(place, f"{figure.alt} {figure.data}")
            if not figure.alt.strip():
                yield Fault(Kind.NO_ALT_TEXT, f"Figure {number} has no alt text.", place)

    def telling_names(self, question: Question, variant: Variant) -> Iterator[Fault]:
        """A name that the question mentions, and that is offered only when the answer has it."""
        for part in question.parts:
            met = self._names.setdefault(part.name, set())
            met.update(part.inferred_names)
            for name in sorted(met.difference(part.inferred_names)):
                shown = " ".join([variant.text, *(figure.alt for figure in variant.figures)])
                if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", shown):
                    message = (
                        f"{part.name} does not offer {name}, which shows that its key lacks it."
                    )
                    yield Fault(Kind.NAMES_TELL, message, part.name)

    def _leftover_holes(self, place: str, text: str) -> Iterator[Fault]:
        for name in sorted(hole_names(text)) if "@" in text else ():
            # Once filled, an escaped @ looks like a hole.
            if f"@@{name}" not in self._source:
                yield Fault(Kind.UNFILLED_HOLE, f"@{name} is left unfilled in {place}.", name)


def _markdown(variant: Variant) -> Iterator[tuple[str, str]]:
    yield "the text", variant.text
    for part in variant.parts:
        yield f"the prompt of {part.name}", part.prompt
        for option in part.options:
            yield f"an option of {part.name}", option.text
        for mistake in part.mistakes:
            yield f"the feedback for {mistake.name}", mistake.feedback
        for condition in part.key.conditions if isinstance(part.key, ConditionsKey) else ():
            yield f"the feedback for a condition of {part.name}", condition.feedback
    for number, hint in enumerate(variant.hints, 1):
        yield f"hint {number}", hint
    yield "the solution", variant.solution


def shown_keys(question: Question) -> Iterator[Fault]:
    """Parts that fill a hole which the student sees before answering."""
    scope = {part.name: part for part in question.parts} | question.values
    for place, text in _seen_first(question):
        for name in sorted(hole_names(text)):
            for part in _parts_in(scope.get(name)):
                message = f"@{name} puts the answer to {part.name} in {place}."
                yield Fault(Kind.KEY_SHOWN, message, f"{name} {place}")


def _parts_in(value: object) -> Iterator[PartDraft]:
    if isinstance(value, PartDraft):
        yield value
    elif isinstance(value, list | tuple):
        for entry in value:
            yield from _parts_in(entry)


def _seen_first(question: Question) -> Iterator[tuple[str, str]]:
    yield "the text", question.text
    for part in question.parts:
        yield f"the prompt of {part.name}", part.prompt
        for option in part.options.values():
            yield f"an option of {part.name}", option
    for figure in question.figures:
        if "@" in figure.alt:
            yield "the alt text", figure.alt


def undrawable_figures(variant: Variant) -> Iterator[Fault]:
    for number, figure in enumerate(variant.figures, 1):
        from quizgen.render.figures import to_svg

        try:
            to_svg(figure)
        except Exception as error:
            message = f"Figure {number} cannot be drawn: {type(error).__name__}: {error}"
            yield Fault(Kind.FIGURE, message, str(number))
