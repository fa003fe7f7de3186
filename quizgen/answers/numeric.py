"""What the kinds that are made of numbers share: reading one number, and their settings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from flint import fmpq

from quizgen.answers.key import Key, Reading
from quizgen.answers.restrictions import (
    forbidding_words,
    is_evaluated,
    load_forbidden,
    refuse_forbidden,
)
from quizgen.answers.tolerance import EXACTLY, Tolerance
from quizgen.formula.arithmetic import TEN, ZERO, Real, centre, magnitude
from quizgen.formula.digits import read_digits
from quizgen.formula.parser import parse, parse_stored
from quizgen.formula.tokens import VULGAR, vulgar_value
from quizgen.formula.tree import Formula, apply, combine, literal
from quizgen.formula.typed import Refusal, Typed, peel
from quizgen.numerals import exact_text

IRRATIONAL_DIGITS = 25

_UNIT = re.compile(
    r"(?<=[\d)}$]) *+(?:(?P<scale>thousand|million|billion|percent)\b)? *+"
    r"(?:(?:trainable |learnable )?(?:parameter|param|weight|bit|nat|step|node|state|move|unit"
    r"|pixel|tile|feature|path|sweep|episode|arc|edge|example|update|layer|filter|value)s?"
    r"|px|entries|biases|times)?\Z",
    re.IGNORECASE,
)
_SCALES: dict[str, int | fmpq] = {
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "percent": fmpq(1, 100),
}
_ODD_FORM = re.compile(
    r"(?P<digits>\d{1,30}+(?:\.\d{1,30}+)?+) *+[xX*] *+(?P<power>10(?:\^|\*\*)-?\d\d?)"
    rf"|(?P<minus>-?) ?(?P<whole>\d{{1,9}})"
    rf"(?: +(?P<top>\d\d?)/(?P<bottom>\d{{1,9}})| ?(?P<glyph>[{VULGAR}]))(?P<percent> ?%)?"
    r"|(?P<head>-?\d{1,30}[.,]\d{0,30})\\(?:overline|bar)\{(?P<cycle>\d{1,30})\}"
    r"|(?P<point>-?\d++[.,])\((?P<bracketed>\d++)\)"
    r"|(?P<coefficient>-?[\d.,]++)(?:[eE]|\\(?:mathrm|text)\{[eE]\})[({](?P<shift>[+-]\d++)[)}]"
    r"|(?P<mantissa>-?[\d.,]++) *+[xX*] *+10(?P<exponent>-\d++)"
    r"|#(?P<numbered>\d{1,9})"
    r"|(?P<unended>-?[\d,.]{0,60}\d ?(?:…|\.\.\.?) ?%?)"
    r"|(?:Fraction|Rational)\((?P<p>-?\d{1,200}), *+(?P<q>[1-9]\d{0,199})\)",
    re.ASCII,
)


@dataclass(frozen=True, kw_only=True, eq=False)
class NumericKey(Key[Reading]):
    tolerance: Tolerance = EXACTLY
    evaluated: bool = False
    forbid: tuple[str, ...] = ()
    exact: Any = None
    """The closed form, in the shape of `value`, where that is a rounded irrational."""

    def number_tree(self, typed: Typed, whole_number: bool = False) -> Formula:
        if typed.start == typed.end:
            raise Refusal(f"A number is missing at character {typed.start + 1}.")
        tree = _parse_number(typed, whole_number)
        if self.evaluated and not is_evaluated(tree):
            problem = "is not worked out. Give the result as a decimal or a fraction."
            raise typed.refusal(typed.start, typed.end, problem)
        if self.forbid:
            refuse_forbidden(tree, self.forbid)
        return tree

    def dump_number(self, value: Real) -> str:
        text = exact_text(centre(value))
        if self.exact is None or "/" in text:
            return text
        # Zeros at the end of a rounded irrational are digits too.
        missing = IRRATIONAL_DIGITS - len(text.replace(".", "").lstrip("-0"))
        return text + "." * ("." not in text) + "0" * missing if missing > 0 and value else text

    def near_miss(self, readings: tuple[Real, ...], expected: tuple[Real, ...]) -> str:
        """Name a slip that would account for all of a wrong answer."""
        place = (
            max(range(len(expected)), key=lambda n: magnitude(expected[n])) if expected[1:] else 0
        )
        if expected[place] == ZERO:
            return ""
        # The largest entry says which slip, if any, is worth testing.
        ratio = readings[place] / expected[place]
        if _HALF < ratio < _TWO:
            largest = magnitude(expected[place])
            if not all(map(partial(self._is_nearly, largest), readings, expected)):
                return ""
            if any(self.tolerance):
                return "Close, but outside the tolerance. If you rounded, keep more digits."
            return "Close, but this answer must be exact."
        for undo, message in _SLIPS:
            if _HALF < ratio * undo < _TWO:
                mended = (reading * undo for reading in readings)
                return message if all(map(self.tolerance.accepts, mended, expected)) else ""
        return ""

    def _is_nearly(self, largest: Real, reading: Real, expected: Real) -> bool:
        """Whether `reading` is just outside the tolerance, or is `expected` to too few digits."""
        gap = magnitude(reading - expected)
        if not gap > 4 * self.tolerance.around(expected):
            return True
        if not isinstance(reading, fmpq) or gap * 10 > largest:
            return False
        last_digit = TEN ** -len(exact_text(reading).partition(".")[2])
        return gap * 2 <= last_digit

    def demanding_evaluation(self) -> Self:
        return replace(self, evaluated=True)

    def restrictions(self) -> str:
        if self.evaluated:
            return " Work it out: arithmetic left undone is not accepted."
        return forbidding_words(self.forbid)

    def form(self) -> dict[str, Any]:
        rules = {"evaluated": self.evaluated, "forbid": list(self.forbid)}
        return super().form() | rules | {"tolerance": self.tolerance.to_dict()}

    def settings(self) -> dict[str, Any]:
        return {
            **self.tolerance.to_dict(),
            "exact": self.exact,
            "evaluated": self.evaluated or None,
            "forbid": list(self.forbid) or None,
        }

    @staticmethod
    def load_settings(data: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "tolerance": Tolerance.load(data),
            "exact": data.get("exact"),
            "evaluated": bool(data.get("evaluated")),
            "forbid": load_forbidden(data.get("forbid", ())),
        }


_HALF, _TWO = fmpq(1, 2), fmpq(2)
_SLIPS = (
    (fmpq(-1), "Check the sign."),
    (fmpq(1, 100), "This is 100 times too large. If you meant a percentage, add the % sign."),
    (fmpq(100), "This is 100 times too small. Check for a stray % sign or decimal point."),
)


def _parse_number(typed: Typed, whole_number: bool) -> Formula:
    """An amount, and the word that may follow it."""
    text, start, end = typed
    if text[end - 1].isalpha() and (unit := _UNIT.search(text, max(start, end - 40), end)):
        amount = peel(typed.within(start, unit.start()), may_be_labelled=False)
        tree = _parse_amount(amount, whole_number and not unit["scale"])
        if not unit["scale"]:
            return tree
        if is_evaluated(tree):
            return literal(centre(tree.real) * _SCALES[unit["scale"].lower()])
    return _parse_amount(typed, whole_number)


def _parse_amount(typed: Typed, whole_number: bool) -> Formula:
    """The parser, and the forms that make sense only when they are all that was typed."""
    _, start, end = typed
    found = _ODD_FORM.fullmatch(*typed)
    if found is None:
        return parse(typed, (), whole_number)
    if found["power"]:
        value = read_digits(found["digits"], typed, start, whole_number=False)
        return combine("*", literal(value), parse_stored(found["power"]))
    if found["cycle"]:
        return _recurring(*found.group("head", "cycle"))
    if found["point"]:
        point, cycle = found.group("point", "bracketed")
        recurring = rf"{point}\overline{{{cycle}}}"
        raise typed.ambiguity(start, end, recurring, f"{point[:-1]}*{cycle}")
    if found["shift"]:
        digits, shift = found.group("coefficient", "shift")
        raise typed.ambiguity(start, end, f"{digits}e{shift}", f"{digits}*e*({shift})")
    if found["numbered"]:
        return literal(fmpq(int(found["numbered"])))
    if found["unended"]:  # 0.16… may be 1/6, 16/99 or 0.1649
        problem = "trails off. Give a fraction, or at least four significant digits and no dots."
        raise typed.refusal(start, end, problem)
    if found["p"]:
        return literal(fmpq(int(found["p"]), int(found["q"])))
    if found["mantissa"]:  # a superscript that was flattened by copy and paste?
        mantissa, exponent = found.group("mantissa", "exponent")
        raise typed.ambiguity(start, end, f"{mantissa}e{exponent}", f"({mantissa}*10){exponent}")
    if found["glyph"]:
        part = vulgar_value(found["glyph"])
    elif int(found["top"]) < int(found["bottom"]):
        part = fmpq(int(found["top"]), int(found["bottom"]))
    else:
        return parse(typed, (), whole_number)
    mixed = literal(int(found["whole"]) + part)
    mixed = apply("percent", mixed) if found["percent"] else mixed
    return apply("neg", mixed) if found["minus"] else mixed


def _recurring(head: str, cycle: str) -> Formula:
    whole, part = re.split("[.,]", head.lstrip("-"))
    value = (int(whole + part) + fmpq(int(cycle), 10 ** len(cycle) - 1)) / 10 ** len(part)
    return apply("neg", literal(value)) if head.startswith("-") else literal(value)
