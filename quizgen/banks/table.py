"""One table of a bank's TOML, read so that every complaint says where it is."""

import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import fmpq

from quizgen.answers.tolerance import Tolerance, load_number
from quizgen.authoring.holes import lost_backslash
from quizgen.errors import BadBank, quoted, suggest
from quizgen.formula.arithmetic import TEN, ZERO

TOLERANCE_FIELDS = ("abs", "rel", "places")


def field_name(written: str) -> str:
    return written.lower().replace("-", "_")


class Misread(BadBank):
    """With the pieces of its message, for a form, which has fields and no lines."""

    line: int
    place: str
    near: str
    problem: str


class Table:
    def __init__(self, data: object, file: str, toml: str, place: str = "", start: int = 0) -> None:
        """`start` is where this table begins in `toml`, as near as is known."""
        self._file, self._toml, self._place, self._start = file, toml, place, start
        if not isinstance(data, Mapping):
            raise self.error("This must be a table, like { name = value }.")
        self.data: Mapping[str, Any] = data

    def with_fields(self, known: Collection[str]) -> "Table":
        """Refuse any other field. Letter case, and - for _, make no difference."""
        folded: dict[str, Any] = {}
        for name, value in self.data.items():
            field = field_name(name)
            if field not in known:
                raise self.error(f"There is no field {quoted(name)}. {suggest(name, known)}", name)
            if field in folded:
                raise self.error(f"{field} is given twice.", name)
            folded[field] = value
        self.data = folded
        return self

    def error(self, problem: str, near: str = "") -> BadBank:
        """tomllib keeps no positions, so the line is that of the next mention of `near`."""
        mention = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(near)}(?![\w-])", re.I | re.M)
        line_start = self._toml.rfind("\n", 0, self._start) + 1
        found = mention.search(self._toml, line_start) if near else None
        line = self._toml.count("\n", 0, found.end() if found else self._start) + 1
        place = f" ({self._place})" if self._place else ""
        error = Misread(f"{self._file}, line {line}{place}: {problem}")
        error.line, error.place, error.near, error.problem = line, self._place, near, problem
        return error

    def table(self, name: str) -> "Table":
        place = f"{self._place}, {name}".lstrip(", ")
        mention = re.compile(rf"\b{re.escape(name)}\b", re.I)
        found = mention.search(self._toml, self._start) if name in self.data else None
        start = found.start() if found else self._start
        return Table(self.data.get(name, {}), self._file, self._toml, place, start)

    def tables(self, name: str) -> Iterator["Table"]:
        """Those written `[[name]]`."""
        header = re.compile(rf"^[ \t]*\[\[[\w. ]*\b{name} *\]\]", re.I | re.M)
        starts = (found.start() for found in header.finditer(self._toml, self._start))
        for number, data in enumerate(self.listed(name), 1):
            place = f"{self._place}, {name} {number}".lstrip(", ")
            yield Table(data, self._file, self._toml, place, next(starts, self._start))

    def listed(self, name: str) -> list[Any]:
        """One value on its own counts as a list of one."""
        value = self.data.get(name, [])
        return value if isinstance(value, list) else [value]

    def names(self, name: str) -> list[str]:
        if not all(isinstance(entry, str) for entry in self.listed(name)):
            raise self._misfit(name, 'a list of names in quotes, like ["one", "two"]')
        return [entry.strip() for entry in self.listed(name)]

    def text(self, name: str, default: str = "") -> str:
        return self.as_text(name, self.data.get(name, default))

    def as_text(self, name: str, value: object) -> str:
        """`value` is the field `name`, or one entry of it. A number stands for its digits."""
        if isinstance(value, int | Decimal):
            return str(value)
        if not isinstance(value, str):
            raise self._misfit(name, "text in quotes")
        if lost := lost_backslash(value):
            raise self.error(f"{name} holds {lost}. Put text with LaTeX in 'single quotes'.", name)
        return value.strip()

    def flag(self, name: str, default: bool) -> bool:
        value = self.data.get(name, default)
        if not isinstance(value, bool):
            raise self._misfit(name, "true or false")
        return value

    def exact(self, name: str) -> fmpq:
        value = self.data[name]
        try:
            return load_number(str(value) if isinstance(value, Decimal) else value)
        except ValueError as error:
            raise self._misfit(name, 'a number, like 0.25 or "1/3"') from error

    def number(self, name: str, default: float, low: float, high: float) -> float:
        if name not in self.data:
            return default
        value = self.exact(name)
        if not Fraction(str(low)) <= Fraction(int(value.p), int(value.q)) <= high:
            raise self._misfit(name, f"from {low:g} to {high:g}")
        return int(value.p) if value.q == 1 else float(value)

    def whole(self, name: str, default: int, low: int, high: int) -> int:
        value = self.number(name, default, low, high)
        if not isinstance(value, int):
            raise self._misfit(name, "a whole number")
        return value

    def tolerance(self) -> Tolerance | None:
        """From this table's `abs`, `rel` and `places`, if it has any."""
        if not self.data.keys() & TOLERANCE_FIELDS:
            return None
        if {"abs", "places"} <= self.data.keys():
            raise self.error("Give abs or places, not both.", "places")
        self.number("abs", 0, 0, 1e9)
        self.number("rel", 0, 0, 0.5)
        absolute, relative = (self.exact(n) if n in self.data else ZERO for n in ("abs", "rel"))
        if "places" in self.data:
            absolute = TEN ** -self.whole("places", 0, 0, 12)
        return Tolerance(absolute, relative)

    def _misfit(self, name: str, wanted: str) -> BadBank:
        return self.error(f"{name} must be {wanted}, not {quoted(self.data[name])}.", name)
