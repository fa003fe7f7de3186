from fractions import Fraction

import pytest

import quizgen
from tests.scale import share


class Drawn:
    """A variant as an outside reader has it: only its JSON, with numbers as floats."""

    def __init__(self, variant):
        self.variant = variant
        data = variant.to_dict()
        self.parameters = _numbers(data["parameters"], Fraction)
        self.floats = _numbers(data["parameters"], lambda text: float(Fraction(text)))
        self._keys = {part["name"]: part["key"] for part in data["parts"]}

    def __getitem__(self, part):
        key = self._keys[part]
        if "labels" in key or key["kind"] == "expression":
            return key["value"]
        number = int if key["kind"] == "integer" else lambda text: float(Fraction(text))
        return _numbers(key["value"], number)

    def status(self, part, text):
        return quizgen.grade(self.variant, {part: str(text)}).parts[part].status


def _numbers(value, convert):
    if isinstance(value, list):
        return [_numbers(entry, convert) for entry in value]
    if isinstance(value, dict):
        return {name: _numbers(entry, convert) for name, entry in value.items()}
    try:
        return convert(value) if isinstance(value, str) else value
    except ValueError:
        return value


@pytest.fixture
def drawn():
    """`drawn(id)` gives many variants, to check by a second route. A `tallied` test needs all."""

    def drawn(template, count=300, *, tallied=False):
        seeds = range(count if tallied else share(count))
        return [Drawn(quizgen.generate(template, seed)) for seed in seeds]

    return drawn


@pytest.fixture
def pinned():
    """`pinned(id, name=value)` gives one."""
    return lambda template, /, **pins: Drawn(quizgen.generate(template, 0, pins))
