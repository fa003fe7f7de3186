"""To and from sympy, node by node. sympy makes keys; it never sees typed text."""

import operator
from functools import partial, reduce
from typing import Any

import sympy
from flint import fmpq

from quizgen.formula.arithmetic import FUNCTIONS, ONE
from quizgen.formula.tree import CONSTANTS, Formula, apply, formula, literal, symbol

_SYMPY_NAMES = {"abs": "Abs", "ceil": "ceiling", "max": "Max", "min": "Min"}
_OUR_NAMES = {_SYMPY_NAMES.get(name, name): name for name in FUNCTIONS}
_BUILT: dict[str, Any] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "percent": lambda x: x / 100,
    "part": lambda x: x,
    "pick": lambda index, *entries: entries[index],
    "log2": lambda x: sympy.log(x, 2),
    "log10": lambda x: sympy.log(x, 10),
    "relu": lambda x: sympy.Max(0, x),
    "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)),
}


def to_sympy(tree: Formula) -> Any:
    """Names become real symbols."""
    if tree.op == "number" and isinstance(tree.number, fmpq):
        return sympy.Rational(int(tree.number.p), int(tree.number.q))
    if tree.op == "constant":
        return sympy.E if tree.name == "e" else sympy.pi
    if tree.op == "name":
        return sympy.Symbol(tree.name, real=True)
    build = _BUILT.get(tree.op) or getattr(sympy, _SYMPY_NAMES.get(tree.op, tree.op))
    return build(*map(to_sympy, tree.operands))


def from_sympy(expression: Any) -> Formula:
    if expression.is_Rational:
        return literal(fmpq(int(expression.p), int(expression.q)))
    if expression.is_Float:
        return formula(float(expression))
    if expression.is_Symbol:
        return symbol(expression.name)
    if expression in (sympy.E, sympy.pi):
        return CONSTANTS[str(expression).lower()]
    if expression.is_Add:
        return reduce(operator.add, map(from_sympy, expression.as_ordered_terms()))
    if expression.is_Mul or expression.is_Pow:
        return _product(expression)
    name = type(expression).__name__
    if name == "Heaviside":
        return (1 + apply("sign", from_sympy(expression.args[0]))) / 2
    if name not in _OUR_NAMES:
        raise TypeError(f"a key cannot hold {name}, as in {expression}")
    operands = [from_sympy(argument) for argument in expression.args]
    combine = partial(apply, _OUR_NAMES[name])
    return reduce(combine, operands) if len(operands) > 1 else combine(*operands)


def _product(expression: Any) -> Formula:
    """As a person would write it: the sign in front, and negative powers under a bar."""
    coefficient, factors = expression.as_coeff_mul()
    sides: tuple[list[Formula], list[Formula]] = ([], [])
    for side, whole in zip(sides, (abs(coefficient.p), coefficient.q), strict=True):
        if whole != 1:
            side.append(formula(int(whole)))
    for factor in sorted(factors, key=sympy.default_sort_key):
        base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
        below = bool(exponent.is_Rational and exponent < 0)
        sides[below].append(_power(base, -exponent if below else exponent))
    top = reduce(operator.mul, sides[0]) if sides[0] else literal(ONE)
    size = top / reduce(operator.mul, sides[1]) if sides[1] else top
    return -size if coefficient < 0 else size


def _power(base: Any, exponent: Any) -> Formula:
    if exponent == sympy.S.Half:
        return apply("sqrt", from_sympy(base))
    return from_sympy(base) if exponent == 1 else from_sympy(base) ** from_sympy(exponent)
