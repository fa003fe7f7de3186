"""The limits that a finished template keeps to, beyond being free of faults."""

from collections.abc import Iterator, Sequence

from quizgen.answers.choice import ChoiceKey
from quizgen.answers.selection import MultiSelectKey
from quizgen.authoring.domains import as_json
from quizgen.authoring.drawing import draw
from quizgen.authoring.template import Template
from quizgen.checks.faults import Fault, Kind
from quizgen.checks.guessing import exceeds, guess_limit, parts_by_name, tells
from quizgen.checks.report import Figures
from quizgen.checks.workers import Starting
from quizgen.errors import quoted, suggest
from quizgen.outcomes import OUTCOMES
from quizgen.variant import Variant

_MOST_SEEDS = 20_000


def missing_help(variant: Variant) -> Iterator[Fault]:
    if (count := hint_count(variant)) != 3:
        yield Fault(Kind.HINTS, f"It needs 3 hints, and has {count}.")
    if not variant.solution:
        yield Fault(Kind.NO_SOLUTION, "It has no worked solution.")


def hint_count(variant: Variant) -> int:
    return sum(map(bool, variant.hints))


def shortfalls(
    template: Template, variants: Sequence[Variant], figures: Figures
) -> Iterator[Fault]:
    if not template.outcomes:
        yield Fault(Kind.OUTCOMES, "It names no outcome.")
    for name in template.outcomes:
        if name not in OUTCOMES:
            message = f"There is no outcome {quoted(name)}. {suggest(name, OUTCOMES)}"
            yield Fault(Kind.OUTCOMES, message, name)
    if (count := len(figures.mistakes)) < 2:
        yield Fault(Kind.FEW_MISTAKES, f"It needs 2 named mistakes, and its variants have {count}.")
    for name, parts in parts_by_name(variants).items():
        (answer, right), limit = figures.guesses[name], guess_limit(parts)
        if exceeds(right, limit, len(parts)):
            message = (
                f"{quoted(answer)} is right for {name} in {right:.1%} of variants; "
                f"the limit is {limit:.1%}."
            )
            yield Fault(Kind.GUESSABLE, message, name)
        for tell, evidence in (tells(parts) or {}).items():
            yield Fault(Kind.TELL, f"In {name}, {evidence}.", f"{name} {tell}")


def too_few_variants(
    template: Template, variants: Sequence[Variant], starting: Starting
) -> Iterator[Fault]:
    """Draws on from the variants that are to hand. Raises `TemplateError`."""
    needed = _variety_needed(variants)
    seen = {repr(variant.parameters) for variant in variants}
    seeds = iter(range(variants[-1].seed + 1, _MOST_SEEDS))
    while len(seen) < needed and (seed := next(seeds, None)) is not None:
        starting(seed)
        seen.add(repr(as_json(draw(template, seed).parameters)))
    if len(seen) < needed:
        message = f"It needs {needed:,} distinct sets of parameters, and has {len(seen):,}."
        yield Fault(Kind.FEW_VARIANTS, message)


def _variety_needed(variants: Sequence[Variant]) -> int:
    keys = (part.key for variant in variants for part in variant.parts)
    if all(isinstance(key, ChoiceKey | MultiSelectKey) for key in keys):
        return 30
    values = variants[0].parameters.values()
    scalar = not any(isinstance(value, list | dict) for value in values)
    return 200 if scalar and len(values) <= 2 else 1000
