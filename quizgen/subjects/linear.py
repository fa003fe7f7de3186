"""Exact arithmetic on small vectors and matrices of ints, Fractions or formulas.

A vector is any sequence, and a matrix is a sequence of rows. Results are tuples, whose entries have
the type that the arithmetic gives. Lengths that do not match raise `ValueError`.
"""

from collections.abc import Sequence
from functools import reduce
from operator import add as plus
from typing import Any

# Mixed operands (an int times a formula) give a type that no type variable can express.
Scalar = Any
Vector = tuple[Scalar, ...]
Matrix = tuple[Vector, ...]


def dot(u: Sequence[Scalar], v: Sequence[Scalar]) -> Scalar:
    """u · v, which is 0 for empty vectors."""
    products = [a * b for a, b in zip(u, v, strict=True)]
    return reduce(plus, products) if products else 0


def add(u: Sequence[Scalar], v: Sequence[Scalar]) -> Vector:
    return tuple([a + b for a, b in zip(u, v, strict=True)])


def subtract(u: Sequence[Scalar], v: Sequence[Scalar]) -> Vector:
    return tuple([a - b for a, b in zip(u, v, strict=True)])


def scale(factor: Scalar, v: Sequence[Scalar]) -> Vector:
    return tuple([factor * entry for entry in v])


def transpose(rows: Sequence[Sequence[Scalar]]) -> Matrix:
    return tuple(zip(*rows, strict=True))


def matvec(rows: Sequence[Sequence[Scalar]], v: Sequence[Scalar]) -> Vector:
    return tuple([dot(row, v) for row in rows])


def affine(rows: Sequence[Sequence[Scalar]], v: Sequence[Scalar], bias: Sequence[Scalar]) -> Vector:
    """Wv + b."""
    return add(matvec(rows, v), bias)


def outer(u: Sequence[Scalar], v: Sequence[Scalar]) -> Matrix:
    """uvᵀ."""
    return tuple([scale(entry, v) for entry in u])


def combination(weights: Sequence[Scalar], terms: Sequence[Scalar], constant: Scalar = 0) -> Scalar:
    """Numbers times symbols, plus a number, as a person writes it: with no 1x, 0x or + 0."""
    pieces = [
        term if weight == 1 else -term if weight == -1 else weight * term
        for weight, term in zip(weights, terms, strict=True)
        if weight
    ]
    return reduce(plus, [*pieces, constant] if constant or not pieces else pieces)
