"""The functions that a template builds exact keys from."""

from collections.abc import Callable, Iterable
from functools import partial, reduce

from quizgen.formula.tree import CONSTANTS, Formula, Operand, apply, formula, symbol


def _function(name: str) -> Callable[[Operand], Formula]:
    return lambda x: apply(name, formula(x))


exp = _function("exp")
log = _function("log")
log2 = _function("log2")
log10 = _function("log10")
sqrt = _function("sqrt")
floor = _function("floor")
ceil = _function("ceil")
sign = _function("sign")
relu = _function("relu")
sigmoid = _function("sigmoid")
tanh = _function("tanh")
sin = _function("sin")
cos = _function("cos")
tan = _function("tan")
asin = _function("asin")
acos = _function("acos")
atan = _function("atan")
pi = CONSTANTS["pi"]


def maximum(*values: Operand) -> Formula:
    return reduce(partial(apply, "max"), map(formula, values))


def minimum(*values: Operand) -> Formula:
    return reduce(partial(apply, "min"), map(formula, values))


def total(values: Iterable[Operand]) -> Formula:
    """The sum, as a formula even when there is nothing to add."""
    return formula(sum(map(formula, values)))


def pick(entries: Iterable[Operand], index: Operand) -> Formula:
    """`entries[index]`, counting from 0, in a way that follows through from a wrong index."""
    return apply("pick", formula(index), *map(formula, entries))


def symbols(names: str) -> tuple[Formula, ...]:
    """Variables for an expression key: `w, x = symbols("w x")`."""
    return tuple(map(symbol, names.replace(",", " ").split()))
