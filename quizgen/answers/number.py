"""One number: within a tolerance, or a whole number exactly."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from flint import fmpq

from quizgen.answers.numeric import NumericKey
from quizgen.answers.tolerance import load_number
from quizgen.formula.arithmetic import ZERO, Real, centre, magnitude
from quizgen.formula.digits import plain_value
from quizgen.formula.printing import to_latex
from quizgen.formula.typed import unwrap


class NumberKey(NumericKey[Real]):
    kind = "number"
    whole: ClassVar[bool] = False

    def read(self, text: str) -> Real:
        plain = plain_value(text, self.whole)
        return self.number_tree(unwrap(text), self.whole).real if plain is None else plain

    def latex(self, text: str) -> str:
        return to_latex(self.number_tree(unwrap(text), self.whole))

    def write(self, reading: Real) -> str:
        return self.tolerance.write(reading)

    def credit(self, reading: Real, expected: Real) -> float:
        return 1.0 if self.tolerance.accepts(reading, expected) else 0.0

    def confusable(self, one: Real, other: Real) -> bool:
        return self.tolerance.overlaps(one, other)

    def guesses(self) -> dict[str, Real]:
        # Neither can pass unless the key is within the tolerance of 0.
        if magnitude(self.value) > self.tolerance.around(self.value) or not self.value:
            return {}
        return {"0": ZERO, "the negated key": -self.value}

    def advice(self, reading: Real) -> str:
        return self.near_miss((reading,), (self.value,))

    def instructions(self) -> str:
        return f"A number, {self.tolerance.words()}.{self.tolerance.advice()}{self.restrictions()}"

    def dump(self, reading: Real) -> str:
        return self.dump_number(reading)

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        value, *also = map(load_number, [data["value"], *data.get("also", ())])
        if cls.whole and value.q != 1:
            raise ValueError(f"{data['value']} is not a whole number")
        return cls(value=value, also=tuple(also), **cls.load_settings(data))


class IntegerKey(NumberKey):
    kind = "integer"
    whole = True

    def confusable(self, one: Real, other: Real) -> bool:
        return one == other

    def guesses(self) -> dict[str, Real]:
        """With no tolerance, no guess can pass."""
        return {}

    def write(self, reading: Real) -> str:
        # A named mistake may not be whole, and 15.625 might be read as 15625.
        return str(centre(reading))

    def advice(self, reading: Real) -> str:
        if not (isinstance(reading, fmpq) and reading.q == 1):
            return "The answer is a whole number."
        return "Check the sign." if reading == -self.value else ""

    def instructions(self) -> str:
        widened = f", {self.tolerance.words()}" if any(self.tolerance) else ""
        return f"A whole number{widened}.{self.restrictions()}"
