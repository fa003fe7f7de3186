"""Keeping a student from typing the question back: demanding a number, or forbidding functions."""

from collections.abc import Iterable

from flint import fmpq

from quizgen.errors import quoted, suggest
from quizgen.formula.spelling import FUNCTION_NAMES, bare
from quizgen.formula.tree import Formula
from quizgen.formula.typed import Refusal

_LOGARITHMS = ("log", "log2", "log10")


def load_forbidden(spellings: Iterable[str]) -> tuple[str, ...]:
    names = []
    for spelling in spellings:
        name = FUNCTION_NAMES.get(bare(spelling).lower())
        if name is None:
            raise ValueError(
                f"{quoted(spelling)} is no function. {suggest(spelling, FUNCTION_NAMES)}"
            )
        names.append(name)
    return tuple(dict.fromkeys(names))


def forbidding_words(forbidden: tuple[str, ...]) -> str:
    return f" What you type may not call {' or '.join(forbidden)}." if forbidden else ""


def refuse_forbidden(tree: Formula, forbidden: tuple[str, ...]) -> None:
    for node in tree.nodes():
        used = _function_in_disguise(node) or node.op
        if used in forbidden or (used in _LOGARITHMS and "log" in forbidden):
            raise Refusal(f"This uses {used}, which is not allowed in this answer.")


def _function_in_disguise(node: Formula) -> str | None:
    if node.op == "constant" and node.name == "e":
        return "exp"
    power = node.operands[1].number if node.op == "^" else None
    return "sqrt" if isinstance(power, fmpq) and power.q == 2 else None


def is_evaluated(tree: Formula) -> bool:
    """Whether this is a numeral, a percentage, a fraction of whole numbers, or like 6.3*10^-7."""
    tree = _unsigned(tree)
    if tree.op == "percent":
        tree = _unsigned(tree.operands[0])
    if tree.op == "/":
        return all(map(_is_whole_numeral, tree.operands))
    if tree.op == "*":
        return _unsigned(tree.operands[0]).op == "number" and _is_power_of_ten(tree.operands[1])
    return tree.op == "number" or _is_power_of_ten(tree)


def _unsigned(tree: Formula) -> Formula:
    return tree.operands[0] if tree.op == "neg" else tree


def _is_whole_numeral(tree: Formula) -> bool:
    tree = _unsigned(tree)
    return tree.op == "number" and isinstance(tree.number, fmpq) and tree.number.q == 1


def _is_power_of_ten(tree: Formula) -> bool:
    if tree.op != "^":
        return False
    base, exponent = tree.operands
    return base.op == "number" and base.number == 10 and _is_whole_numeral(exponent)
