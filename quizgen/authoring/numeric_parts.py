"""The parts that a template can ask for in numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, TypedDict, Unpack, cast

from flint import fmpq

from quizgen.answers import Key
from quizgen.answers.array import Entries, MatrixKey, VectorKey, flattened, nested
from quizgen.answers.conditions import NO_SOLUTION, Condition, ConditionsKey
from quizgen.answers.direction import DirectionKey
from quizgen.answers.layout import Shape
from quizgen.answers.number import IntegerKey, NumberKey
from quizgen.answers.numeric import IRRATIONAL_DIGITS
from quizgen.answers.restrictions import load_forbidden
from quizgen.answers.tolerance import EXACTLY, USUAL_TOLERANCE, Tolerance
from quizgen.authoring.holes import Scope, Shown, numeral, show
from quizgen.authoring.parts import ArrayPart, Mistake, NumberPart, PartDraft, without_parts
from quizgen.formula.arithmetic import TEN, ZERO, centre, is_sharp, rounded
from quizgen.formula.printing import closed_form, to_text
from quizgen.formula.tree import Formula, Operand, as_rational, formula
from quizgen.numerals import exact_text

_DIRECTION_TOLERANCE = Tolerance(abs=fmpq(1, 100))


class Rules(TypedDict, total=False):
    evaluated: bool
    """Refuse arithmetic that is left undone."""
    forbid: Sequence[str]
    """Refuse these functions."""
    possible: tuple[Operand | None, Operand | None]
    """An answer outside this range is not followed through."""
    weight: float


class Marking(Rules, total=False):
    places: int
    """Within 10^-places."""
    abs: Operand
    rel: Operand
    exact: bool


def integer(
    name: str, prompt: str, value: Operand, *mistakes: Mistake, **rules: Unpack[Rules]
) -> NumberPart:
    """A whole number, marked exactly."""
    tree = formula(value)
    if _rational(tree).q != 1:
        raise ValueError(f"the key of {name} is {to_text(tree)}, which is not a whole number")
    return _scalar(IntegerKey, name, prompt, tree, mistakes, EXACTLY, cast(Marking, rules))


def number(
    name: str, prompt: str, value: Operand, *mistakes: Mistake, **marking: Unpack[Marking]
) -> NumberPart:
    """A number, to within 0.2% unless `places`, `abs`, `rel` or `exact` says otherwise."""
    return _scalar(NumberKey, name, prompt, formula(value), mistakes, USUAL_TOLERANCE, marking)


def vector(
    name: str,
    prompt: str,
    value: Any,
    *mistakes: Mistake,
    given: Iterable[int] = (),
    partial: bool = True,
    **marking: Unpack[Marking],
) -> ArrayPart:
    """A list of numbers. The entries in `given` are those that the prompt gives away."""
    trees, shape = _formulas(value, flat=True)
    fields = _fields(trees, shape, USUAL_TOLERANCE, marking)
    key = VectorKey(given=tuple(given), partial=partial, **fields)
    return _array(name, prompt, key, trees, mistakes, marking)


def matrix(
    name: str,
    prompt: str,
    value: Any,
    *mistakes: Mistake,
    given: Iterable[Sequence[int]] = (),
    partial: bool = True,
    **marking: Unpack[Marking],
) -> ArrayPart:
    """A list of rows. `given` lists the (row, column) of entries that the prompt gives away."""
    trees, shape = _formulas(value, flat=False)
    places = tuple(sorted(row * shape[-1] + column for row, column in given))
    key = MatrixKey(
        given=places, partial=partial, **_fields(trees, shape, USUAL_TOLERANCE, marking)
    )
    return _array(name, prompt, key, trees, mistakes, marking)


def direction(
    name: str, prompt: str, value: Any, *mistakes: Mistake, **marking: Unpack[Marking]
) -> ArrayPart:
    """A vector of which any non-zero multiple is right; at length 1, to within 0.01."""
    trees, shape = _formulas(value, flat=True)
    key = DirectionKey(**_fields(trees, shape, _DIRECTION_TOLERANCE, marking))
    return _array(name, prompt, key, trees, mistakes, marking)


def holds(
    left: Operand, relation: Literal["=", "!=", "<", "<=", ">", ">="], right: Operand, feedback: str
) -> Condition:
    """One condition of a construction, and what a student is told when it fails."""
    return Condition(without_parts(left), relation, without_parts(right), feedback)


class ConditionsPart(PartDraft):
    key: ConditionsKey

    @property
    def shown(self) -> Shown:
        if not self.key.value:
            return Shown("none", r"\text{none}")
        entries = (numeral(exact_text(centre(entry))) for entry in self.key.value)
        return show(nested(entries, self.key.shape))

    def finished_key(self, scope: Scope) -> Key[Any]:
        written = self.key.conditions
        filled = tuple(each._replace(feedback=scope.fill(each.feedback)) for each in written)
        return self.key if filled == written else replace(self.key, conditions=filled)


def conditions(
    name: str,
    prompt: str,
    example: Any,
    *mistakes: Mistake,
    entries: Sequence[Any],
    must: Iterable[Condition],
    or_none: bool = False,
    **marking: Unpack[Marking],
) -> ConditionsPart:
    """A construction: values for the symbols in `entries` such that all of `must` hold.

    With `or_none` the student may answer that there are none, and `example` is None if so.
    """
    symbols, shape = flattened(entries)

    def as_reading(value: Any) -> Entries:
        return NO_SOLUTION if value is None else _same_shape(value, shape)

    key = ConditionsKey(
        value=as_reading(example),
        shape=shape,
        entries=tuple(symbol.name for symbol in symbols),
        conditions=tuple(must),
        or_none=or_none,
        **_settings(EXACTLY, marking),
    )
    return ConditionsPart(name, prompt, key, mistakes, as_reading, marking.get("weight", 1))


def _scalar(
    kind: type[NumberKey],
    name: str,
    prompt: str,
    tree: Formula,
    mistakes: Sequence[Mistake],
    usual: Tolerance,
    marking: Marking,
) -> NumberPart:
    exact = None if isinstance(tree.number, fmpq) or kind.whole else closed_form(tree)
    key = kind(value=_rational(tree), exact=exact, **_settings(usual, marking))
    part = NumberPart(name, prompt, key, mistakes, as_rational, marking.get("weight", 1))
    part.possible = _possible(marking)
    part.worked_out_by((tree,))
    return part


def _array(
    name: str,
    prompt: str,
    key: VectorKey | DirectionKey,
    trees: list[Formula],
    mistakes: Sequence[Mistake],
    marking: Marking,
) -> ArrayPart:
    weight = marking.get("weight", 1)
    part = ArrayPart(name, prompt, key, mistakes, lambda v: _same_shape(v, key.shape), weight)
    part.possible = _possible(marking)
    part.worked_out_by(trees)
    return part


def _formulas(value: Any, flat: bool) -> tuple[list[Formula], Shape]:
    entries, shape = _entries(value, flat)
    return list(map(formula, entries)), shape


def _entries(value: Any, flat: bool) -> tuple[list[Any], Shape]:
    entries, shape = flattened(value.tolist() if hasattr(value, "tolist") else list(value))
    if flat and len(shape) == 2 and 1 in shape:  # sympy's vectors are matrices
        shape = (len(entries),)
    return entries, shape


def _same_shape(value: Any, shape: Shape) -> Entries:
    entries, its_shape = _entries(value, flat=len(shape) == 1)
    if its_shape != shape:
        raise ValueError(f"an answer of shape {its_shape} is given where the shape is {shape}")
    return tuple(map(as_rational, entries))


def _rational(tree: Formula) -> fmpq:
    """The value, or for an irrational one, a long decimal."""
    value = tree.real
    if isinstance(value, fmpq):
        return value
    if value.contains(0) and is_sharp(value):
        return ZERO
    return rounded(value, IRRATIONAL_DIGITS)


def _fields(
    trees: list[Formula], shape: Shape, usual: Tolerance, marking: Marking
) -> dict[str, Any]:
    rational = all(isinstance(tree.number, fmpq) for tree in trees)
    exact = None if rational else nested(map(closed_form, trees), shape)
    value = tuple(map(_rational, trees))
    return {"value": value, "shape": shape, "exact": exact, **_settings(usual, marking)}


def _settings(usual: Tolerance, marking: Marking) -> dict[str, Any]:
    if unknown := marking.keys() - Marking.__optional_keys__:
        options = ", ".join(sorted(Marking.__optional_keys__))
        raise TypeError(f"a numeric part has no option {min(unknown)}; it has {options}")
    stated: tuple[Any, ...] = marking.get("places"), marking.get("abs"), marking.get("rel")
    if marking.get("exact"):
        usual = EXACTLY
    return {
        "tolerance": usual if stated == (None, None, None) else _tolerance(*stated),
        "evaluated": marking.get("evaluated", False),
        "forbid": load_forbidden(marking["forbid"]) if "forbid" in marking else (),
    }


@lru_cache(maxsize=256)
def _tolerance(places: int | None, absolute: Any, relative: Any) -> Tolerance:
    if not isinstance(places, int | None):
        raise TypeError(f"places counts decimal places; for within {places}, write abs={places}")
    bound = as_rational(absolute or 0) if places is None else TEN**-places
    return Tolerance(abs(bound), abs(as_rational(relative or 0)))


def _possible(marking: Marking) -> tuple[str | None, str | None] | None:
    if "possible" not in marking:
        return None
    low, high = (None if x is None else exact_text(as_rational(x)) for x in marking["possible"])
    return low, high
