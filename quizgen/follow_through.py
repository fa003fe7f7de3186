"""What a later part comes to, given the student's own earlier answers."""

from collections.abc import Iterator, Mapping
from typing import Any

from quizgen.answers.array import ArrayKey
from quizgen.answers.number import IntegerKey
from quizgen.answers.numeric import NumericKey
from quizgen.answers.tolerance import load_number
from quizgen.formula.arithmetic import ONE, ZERO, NoValue, Real, centre
from quizgen.formula.parser import parse_stored
from quizgen.formula.tree import Formula
from quizgen.variant import Part, Variant

Values = dict[str, Real]
"""By the name of a part, or of one entry of it, such as `weights[0]`."""


def followed_answers(variant: Variant, part: Part, readings: Mapping[str, Any]) -> Iterator[Any]:
    """Each reading that would follow, unless the earlier answers are impossible or trivial."""
    if not part.follows:
        return
    formulas = [parse_stored(text) for text in part.follows]
    used = set().union(*(formula.names() for formula in formulas))
    true: Values = {}
    typed: Values = {}
    wrong: Values = {}
    for earlier in map(variant.part, {name.partition("[")[0] for name in used}):
        key = earlier.key
        assert isinstance(key, NumericKey)
        right = _entries(earlier, key.value)
        own = _entries(earlier, readings.get(earlier.name, key.value))
        slips = {
            n: x for n, x in own.items() if n in used and not key.tolerance.accepts(x, right[n])
        }
        if slips and (all(x == ZERO for x in own.values()) or not _possible(earlier, slips)):
            return
        true |= right
        typed |= own
        wrong |= slips
    # A student may have carried on from what they typed, or from more digits than that.
    for values in (true | wrong, typed) if wrong else (typed,):
        try:
            if not any(_trivial(formula, values, true) for formula in formulas):
                entries = tuple(formula.evaluate(values) for formula in formulas)
                yield entries if isinstance(part.key, ArrayKey) else entries[0]
        except NoValue:
            continue


def _entries(part: Part, reading: Any) -> Values:
    if isinstance(reading, tuple):
        return {f"{part.name}[{place}]": entry for place, entry in enumerate(reading)}
    return {part.name: reading}


def _possible(part: Part, answers: Values) -> bool:
    low, high = (None if x is None else load_number(x) for x in part.possible or (None, None))
    for answer in answers.values():
        if (low is not None and answer < low) or (high is not None and answer > high):
            return False
        if isinstance(part.key, IntegerKey) and centre(answer).q != 1:
            return False
    return True


def _trivial(formula: Formula, values: Values, true: Values) -> bool:
    """Whether a wrong answer does away with a step: a factor of 1, or a bracket that becomes 0."""
    for node in formula.nodes():
        if node.op not in ("*", "/", "^") or node.number is not None:
            continue
        for operand in node.operands:
            # One entry of a vector is often 0 or 1 by an honest slip.
            if operand.number is None and "[" not in operand.name:
                value = operand.evaluate(values)
                idle = value == ZERO or (value == ONE and operand.op == "name")
                if idle and value != operand.evaluate(true):
                    return True
    return False
