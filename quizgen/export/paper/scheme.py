"""What a marker is told of one part, in the terms in which the paper asked it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from flint import fmpq

from quizgen.answers import Key
from quizgen.answers.array import ArrayKey, VectorKey
from quizgen.answers.conditions import ConditionsKey
from quizgen.answers.direction import DirectionKey, unit_length
from quizgen.answers.expression import ExpressionKey
from quizgen.answers.labels import LabelKey
from quizgen.answers.number import NumberKey
from quizgen.answers.numeric import NumericKey
from quizgen.answers.selection import SetKey
from quizgen.answers.sequence import SequenceKey
from quizgen.answers.span import SpanKey
from quizgen.answers.tolerance import Tolerance
from quizgen.export.paper.spaces import NO_SOLUTION, marks_for, printed_options
from quizgen.export.substitutes import NONE_OF_THESE
from quizgen.formula.arithmetic import TEN, Real, centre
from quizgen.formula.printing import to_latex
from quizgen.numerals import exact_text, numeral_latex, significant
from quizgen.variant import Part

_RELATIONS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne"}
_LONGEST_CONDITIONS = 200
"""Characters of LaTeX past which the question itself is easier to check against."""


class Scheme(NamedTuple):
    answer: str
    rules: str
    """What else is accepted, and how credit is shared."""
    mistakes: tuple[tuple[str, str], ...]
    """Each wrong answer, and what went wrong."""


def scheme_for(part: Part, labels: Mapping[str, str]) -> Scheme:
    """`labels` gives, for each part's name, what the paper calls it."""
    key = part.key
    answers = (_as_printed(part, key.write(right)) for right in (key.value, *key.also))
    rules = list(_rules(key))
    earlier = set(re.findall(r"@(\w+)", " ".join(part.follows)))
    if sources := [label for name, label in labels.items() if name in earlier]:
        rules.append(f"Full marks if it follows from the student's own {', '.join(sources)}.")
    mistakes = tuple((_as_printed(part, m.answer, briefly=True), m.feedback) for m in part.mistakes)
    return Scheme(" *or* ".join(answers), " ".join(rules), mistakes)


def _as_printed(part: Part, answer: str, briefly: bool = False) -> str:
    key = part.key
    if isinstance(key, LabelKey):
        return _options_chosen(part, key.read_labels(answer), briefly)
    if isinstance(key, ConditionsKey) and not key.read(answer):
        return NO_SOLUTION
    if isinstance(key, ArrayKey) and len(key.shape) == 1:
        # One formula for each entry, so that a long vector can wrap.
        return f"({', '.join(f'${to_latex(tree)}$' for tree in key.trees(answer))})"
    latex = key.latex(answer)
    is_stacked = isinstance(key, ExpressionKey) and r"\frac" in latex
    return rf"$\displaystyle {latex}$" if is_stacked else f"${latex}$"


def _options_chosen(part: Part, chosen: list[str], briefly: bool) -> str:
    texts, marks = printed_options(part), marks_for(part)
    if isinstance(part.key, SequenceKey):
        return ", ".join((marks or texts)[label] for label in chosen) or "Nothing"
    ticked = [label for label in texts if label in chosen]
    if marks and ticked and briefly:
        return f"option{'s' * (len(ticked) > 1)} {', '.join(marks[label] for label in ticked)}"
    joint = "\\\n" if marks else "; " if part.options else ", "
    words = joint.join(texts[label] for label in ticked) or NONE_OF_THESE
    return f"“{words}”" if briefly and "$" not in words and (part.options or not ticked) else words


def _rules(key: Key[Any]) -> Iterator[str]:
    if isinstance(key, NumericKey):
        yield from _numeric_rules(key)
    elif isinstance(key, ExpressionKey):
        yield "Accept any equivalent form."
    elif isinstance(key, SpanKey):
        yield f"This is an example: accept any {key.most} or fewer that work."
    elif isinstance(key, SequenceKey) and key.partial:
        given = f", from item {key.given + 1} on" * bool(key.given)
        yield f"Credit the share that is right before the first slip{given}."
    elif isinstance(key, SetKey) and key.partial and key.value:
        right, wrong = len(key.value), len(key.labels) - len(key.value)
        cost = f"; a wrong one costs {_share(wrong)}, down to 0" * bool(wrong)
        yield f"A right tick earns {_share(right)} of the points{cost}."
    if isinstance(key, VectorKey | SequenceKey | SetKey) and not key.partial:
        yield "All or nothing."


def _share(among: int) -> str:
    return "all" if among == 1 else f"1/{among}"


def _numeric_rules(key: NumericKey[Any]) -> Iterator[str]:
    closeness, inexact = key.tolerance.words(), any(key.tolerance)
    if isinstance(key, NumberKey):
        ranges = (_accepted_range(right, key.tolerance) for right in (key.value, *key.also))
        yield f"Accept {', or '.join(ranges)}." if inexact else "Exactly."
    elif isinstance(key, ConditionsKey):
        yield from _conditions(key)
    elif isinstance(key, DirectionKey):
        unit = ", ".join(_numeral(key.tolerance, x) for x in unit_length(key.value) or ())
        yield "Accept any non-zero multiple."
        if inexact:
            yield f"At length 1 it is ±({unit}), each entry {closeness}."
    elif isinstance(key, VectorKey):
        yield f"Each entry {closeness}."
        if key.partial:
            given = ", ".join(str(place + 1) for place in sorted(key.given))
            yield f"Entries share the points{f', except no. {given}' * bool(given)}."
    if key.evaluated:
        yield "It must be worked out."


def _numeral(tolerance: Tolerance, value: Real) -> str:
    return f"${numeral_latex(tolerance.write(value))}$"


def _accepted_range(value: Real, tolerance: Tolerance) -> str:
    """Rounded inwards, by under 1% of the margin, so that both ends are themselves accepted."""
    middle, margin = centre(value), centre(tolerance.around(value))
    if not margin:
        return "$0$ exactly"
    step = TEN ** significant(margin, 3)[1]
    low, high = ((middle - margin) / step).ceil(), ((middle + margin) / step).floor()
    return " to ".join(f"${numeral_latex(exact_text(fmpq(end) * step))}$" for end in (low, high))


def _conditions(key: ConditionsKey) -> Iterator[str]:
    if not key.value:
        return
    formulas = "; ".join(
        f"${to_latex(left)} {_RELATIONS.get(relation, relation)} {to_latex(right)}$"
        for left, relation, right, _ in key.conditions
    )
    if len(formulas) > _LONGEST_CONDITIONS:
        yield "This is an example: accept any numbers that do what the question asks."
    else:
        yield f"This is an example: accept any numbers with {formulas}."
    if any(key.tolerance):
        yield f"Equalities must hold {key.tolerance.words()}."
