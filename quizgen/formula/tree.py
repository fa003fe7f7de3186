"""Expression trees. Typed answers parse to them, and templates build them by arithmetic."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn, SupportsFloat

from flint import arb, fmpq

from quizgen.formula.arithmetic import PI, E, Real, centre, compute

Operand = SupportsFloat
"""A formula, or a number of Python's, numpy's or sympy's."""

# Enough for any question, and few enough to hide what floats get wrong on each platform.
_FLOAT_DIGITS = 12


class Formula:
    """A node: an operation on other formulas, or a leaf.

    The leaves are "number", "constant" (e or pi) and "name". A "part" is a named answer, and its
    one operand is how that answer is worked out. `number` is the value, found as the tree is
    built, or None while the formula holds a name.
    """

    __slots__ = ("name", "number", "op", "operands")

    def __init__(
        self, op: str, operands: tuple["Formula", ...], number: Real | None, name: str = ""
    ) -> None:
        self.op = op
        self.operands = operands
        self.number = number
        self.name = name

    @property
    def real(self) -> Real:
        if self.number is None:
            raise TypeError(
                f"{self!r} is not a number: give its symbols values with .at(), "
                "or use qg.exp, qg.sqrt and the like in place of math's or sympy's"
            )
        return self.number

    @property
    def value(self) -> Fraction:
        """The value, to branch on. It is exact if rational, and does not follow through."""
        middle = centre(self.real)
        return Fraction(int(middle.p), int(middle.q))

    @property
    def rough(self) -> float:
        """The value as a float, which is quicker to compare."""
        return float(self.real)

    def at(self, **values: Operand) -> "Formula":
        """This formula with numbers, parts or other formulas in place of these symbols."""
        if self.op == "name" and self.name in values:
            return formula(values[self.name])
        if self.number is not None or not self.operands:
            return self
        return apply(self.op, *[operand.at(**values) for operand in self.operands])

    def evaluate(self, values: Mapping[str, Real], compute: Callable[..., Real] = compute) -> Real:
        if self.number is not None:
            return self.number
        operands = self.operands
        if len(operands) == 2:
            # Half of all nodes are leaves, which are not worth a call.
            left, right = operands
            if (a := left.number) is None:
                a = left.evaluate(values, compute) if left.operands else values[left.name]
            if (b := right.number) is None:
                b = right.evaluate(values, compute) if right.operands else values[right.name]
            return compute(self.op, a, b)
        if len(operands) == 1:
            return compute(self.op, operands[0].evaluate(values, compute))
        if not operands:
            return values[self.name]
        return compute(self.op, *[operand.evaluate(values, compute) for operand in operands])

    def nodes(self) -> Iterator["Formula"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.operands

    def names(self) -> set[str]:
        return {node.name for node in self.nodes() if node.op == "name"}

    def __add__(self, other: Operand) -> "Formula":
        return combine("+", self, formula(other))

    def __radd__(self, other: Operand) -> "Formula":
        # sum() starts from 0, which nobody wants to see.
        return self if type(other) is int and other == 0 else combine("+", formula(other), self)

    def __sub__(self, other: Operand) -> "Formula":
        return combine("-", self, formula(other))

    def __rsub__(self, other: Operand) -> "Formula":
        return combine("-", formula(other), self)

    def __mul__(self, other: Operand) -> "Formula":
        return combine("*", self, formula(other))

    def __rmul__(self, other: Operand) -> "Formula":
        return combine("*", formula(other), self)

    def __truediv__(self, other: Operand) -> "Formula":
        return combine("/", self, formula(other))

    def __rtruediv__(self, other: Operand) -> "Formula":
        return combine("/", formula(other), self)

    def __floordiv__(self, other: Operand) -> "Formula":
        return apply("floor", self / other)

    def __rfloordiv__(self, other: Operand) -> "Formula":
        return apply("floor", other / self)

    def __pow__(self, other: Operand) -> "Formula":
        return combine("^", self, formula(other))

    def __rpow__(self, other: Operand) -> "Formula":
        return combine("^", formula(other), self)

    def __neg__(self) -> "Formula":
        return apply("neg", self)

    def __abs__(self) -> "Formula":
        return apply("abs", self)

    def __float__(self) -> float:
        if any(node.op == "part" for node in self.nodes()):
            raise TypeError(
                "a float would lose this part's follow-through: use qg.sqrt, qg.exp and the like "
                "in place of math's, or read its .value"
            )
        return self.rough

    def _refuse_to_branch(self, *_: object) -> NoReturn:
        raise TypeError("a part or formula cannot be compared or tested: use its .value")

    __bool__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse_to_branch
    __hash__ = object.__hash__

    def __format__(self, _spec: str) -> NoReturn:
        raise TypeError("a formula cannot go in an f-string: write @name, and pass it to .where()")

    def __repr__(self) -> str:
        from quizgen.formula.printing import to_text

        return f"<formula {to_text(self)}>"


CONSTANTS = {"e": Formula("constant", (), E, "e"), "pi": Formula("constant", (), PI, "pi")}


def apply(op: str, *operands: Formula) -> Formula:
    """Raises `NoValue` if the operands are numbers at which `op` has none."""
    numbers = []
    for operand in operands:
        if operand.number is None:
            return Formula(op, operands, None)
        numbers.append(operand.number)
    return Formula(op, operands, compute(op, *numbers))


def combine(op: str, left: Formula, right: Formula) -> Formula:
    """`apply` for two operands, where most of the time goes."""
    a, b = left.number, right.number
    return Formula(op, (left, right), None if a is None or b is None else compute(op, a, b))


def literal(value: fmpq) -> Formula:
    return Formula("number", (), value)


def symbol(name: str) -> Formula:
    return Formula("name", (), None, name)


def formula(value: Operand) -> Formula:
    """A number or a sympy expression as a formula, to do exact arithmetic with."""
    if type(value) is int or type(value) is Fraction:
        return _ratio(*value.as_integer_ratio())
    return value if isinstance(value, Formula) else _from_foreign(value)


def as_rational(value: Operand) -> fmpq:
    """The value itself if it is rational, or else the middle of its ball."""
    return fmpq(value) if type(value) is int else centre(formula(value).real)


@lru_cache(maxsize=4096)
def _ratio(top: int, bottom: int) -> Formula:
    return literal(fmpq(top, bottom))


def _from_foreign(value: Any) -> Formula:
    if isinstance(value, fmpq | arb):
        return literal(centre(value))
    if hasattr(value, "free_symbols"):
        from quizgen.formula.symbolic import from_sympy

        return from_sympy(value)
    if isinstance(value, str | bytes) or not hasattr(value, "__float__"):
        raise TypeError(f"expected a number or a formula, not {type(value).__name__}")
    if hasattr(value, "__index__"):
        return formula(int(value))
    return formula(Fraction(f"{float(value):.{_FLOAT_DIGITS}g}"))
