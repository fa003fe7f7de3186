"""Vectors and matrices, marked entry by entry."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from quizgen.answers.layout import Layout, Shape
from quizgen.answers.numeric import NumericKey
from quizgen.answers.tolerance import load_number
from quizgen.formula.arithmetic import ZERO, Real, magnitude
from quizgen.formula.digits import plain_value
from quizgen.formula.printing import to_latex
from quizgen.formula.tree import Formula
from quizgen.formula.typed import peel, unwrap

Entries = tuple[Real, ...]
"""An array's entries, row after row."""

T = TypeVar("T")


def nested(entries: Iterable[T], shape: Shape) -> list[Any]:
    flat = list(entries)
    if len(shape) == 1:
        return flat
    return [flat[start : start + shape[1]] for start in range(0, len(flat), shape[1])]


def flattened(rows: Sequence[Any]) -> tuple[list[Any], Shape]:
    """The entries and shape of a list, or of a list of rows."""
    if isinstance(rows, str) or len(rows) == 0:
        raise ValueError("an array must be a list with at least one entry")
    if isinstance(rows[0], str) or not hasattr(rows[0], "__len__"):
        return list(rows), (len(rows),)
    if any(len(row) != len(rows[0]) or len(row) == 0 for row in rows):
        raise ValueError("the rows of a matrix must all have the same length")
    return [entry for row in rows for entry in row], (len(rows), len(rows[0]))


@dataclass(frozen=True, kw_only=True, eq=False)
class ArrayKey(NumericKey[Entries]):
    """A key that is typed as a vector or a matrix."""

    shape: Shape

    def read(self, text: str) -> Entries:
        # As `write` gives a vector, and so as every named mistake of one is stored.
        if len(self.shape) == 1 and text[:1] + text[-1:] == "[]":
            plain = [x for x in map(plain_value, text[1:-1].split(", ")) if x is not None]
            if len(plain) == self.shape[0] == text.count(", ") + 1:
                return tuple(plain)
        return tuple(tree.real for tree in self.trees(text))

    def trees(self, text: str) -> list[Formula]:
        layout = Layout(unwrap(text), self.shape, may_be_scaled=not self.evaluated)
        # Named entries might be in any order, so they are not read as if they were in ours.
        trees = [self.number_tree(peel(entry, may_be_labelled=False)) for entry in layout.entries]
        if layout.factor:
            factor = self.number_tree(layout.factor)
            trees = [tree * factor for tree in trees]
        if layout.divisor:
            divisor = self.number_tree(layout.divisor)
            if divisor.real == ZERO:
                raise layout.divisor.refusal(*layout.divisor[1:], "cannot be divided by.")
            trees = [tree / divisor for tree in trees]
        return [-tree for tree in trees] if layout.negated else trees

    def latex(self, text: str) -> str:
        cells = nested(map(to_latex, self.trees(text)), self.shape)
        if len(self.shape) == 1:
            return r"\left(" + ", ".join(cells) + r"\right)"
        return r"\begin{bmatrix}" + r" \\ ".join(map(" & ".join, cells)) + r"\end{bmatrix}"

    def write(self, reading: Entries) -> str:
        cells = list(map(self.tolerance.write, reading))
        if len(self.shape) == 2:
            cells = [f"[{', '.join(row)}]" for row in nested(cells, self.shape)]
        return f"[{', '.join(cells)}]"

    def dump(self, reading: Entries) -> Any:
        return nested(map(self.dump_number, reading), self.shape)

    def form(self) -> dict[str, Any]:
        return super().form() | {"shape": list(self.shape)}

    def shape_words(self) -> str:
        if len(self.shape) == 1:
            return (
                f"{self.shape[0]} numbers, separated by commas" if self.shape[0] > 1 else "1 number"
            )
        return f"A {self.shape[0]} × {self.shape[1]} matrix, row by row, with ; between the rows"

    @classmethod
    def load_array(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        arrays = [flattened(each) for each in (data["value"], *data.get("also", ()))]
        if len({shape for _, shape in arrays}) > 1:
            raise ValueError("the accepted answers must all have one shape")
        value, *also = (tuple(map(load_number, entries)) for entries, _ in arrays)
        return {
            "value": value,
            "also": tuple(also),
            "shape": arrays[0][1],
            **cls.load_settings(data),
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class VectorKey(ArrayKey):
    kind = "vector"
    given: tuple[int, ...] = ()
    """The entries, counted row after row from 0, that the prompt gives away."""
    partial: bool = True

    def credit(self, reading: Entries, expected: Entries) -> float:
        right, marked = self._tally(reading, expected)
        if right == marked:
            return 1.0
        return right / marked if self.partial else 0.0

    def _tally(self, reading: Entries, expected: Entries) -> tuple[int, int]:
        """A given entry earns nothing when it is right, and counts like any other when wrong."""
        hits = list(map(self.tolerance.accepts, reading, expected))
        free = sum(hits[place] for place in self.given)
        return sum(hits) - free, len(hits) - free

    def confusable(self, one: Entries, other: Entries) -> bool:
        return all(map(self.tolerance.overlaps, one, other))

    def guesses(self) -> dict[str, Entries]:
        # Neither can pass unless the whole key is within the tolerance of 0.
        largest = max(map(magnitude, self.value))
        if largest > self.tolerance.around(largest) or not largest:
            return {}
        return {"0": (ZERO,) * len(self.value), "the negated key": tuple(-x for x in self.value)}

    def advice(self, reading: Entries) -> str:
        right, marked = self._tally(reading, self.value)
        entries = "marked entries" if self.given else "entries"
        count = f"{right} of the {marked} {entries} {'is' if right == 1 else 'are'} right."
        slip = self.near_miss(reading, self.value) or self._disorder(reading)
        return f"{slip} {count}".strip() if self.partial and right else slip

    def _disorder(self, reading: Entries) -> str:
        if len(self.shape) == 2 and self.shape[0] == self.shape[1]:
            columns = zip(*nested(reading, self.shape), strict=True)
            if self.credit(tuple(x for column in columns for x in column), self.value) == 1:
                return "This is transposed: its rows should be its columns."
        if self.credit(tuple(sorted(reading)), tuple(sorted(self.value))) == 1:
            return "These are the right numbers, in the wrong order."
        return ""

    def instructions(self) -> str:
        return (
            f"{self.shape_words()}. Each is marked {self.tolerance.words()}.{self.restrictions()}"
        )

    def settings(self) -> dict[str, Any]:
        marking = {"given": list(self.given) or None, "partial": None if self.partial else False}
        return super().settings() | marking

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        given, partial = tuple(data.get("given", ())), bool(data.get("partial", True))
        return cls(given=given, partial=partial, **cls.load_array(data))

    def __post_init__(self) -> None:
        if len(self.shape) != (2 if self.kind == "matrix" else 1):
            raise ValueError("a vector is a list of numbers, and a matrix is a list of rows")
        if self.given and len(set(self.given) & set(range(len(self.value)))) < len(self.given):
            raise ValueError("given must list distinct entries, counted from 0")


class MatrixKey(VectorKey):
    kind = "matrix"
