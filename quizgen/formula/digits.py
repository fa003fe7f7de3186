"""Reading one numeral when nobody has said whether a comma groups digits or marks decimals."""

import re

from flint import fmpq

from quizgen.formula.arithmetic import TEN
from quizgen.formula.typed import Typed

MAX_EXPONENT = 1000

_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[ ,.'_])\d{3}(?:(?P=mark)\d{3})*+"
    r"|[1-9]\d?(?:,\d\d(?!\d))++,\d{3})"  # lakhs and crores
    r"(?:(?!(?P=mark))[.,](?P<part>\d*+))?"
)
_DECIMAL = re.compile(r"(?P<whole>\d*+)[.,](?P<part>(?:\d{3} )*+\d*+)")
_COULD_BE_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PLAIN = re.compile(r"(-?[0-9]{1,30}+)(?:\.([0-9]{1,30}+))?")


def plain_value(text: str, whole_number: bool = False) -> fmpq | None:
    """For a numeral like -0.75, which most answers and keys are. None leaves it to the parser."""
    if found := _PLAIN.fullmatch(text):
        whole, part = found.groups("")
        if not (whole_number and part):
            return fmpq(int(whole + part), 10 ** len(part))
    return None


def read_digits(digits: str, typed: Typed, start: int, whole_number: bool) -> fmpq:
    """The value of `digits`, found at `start`. `whole_number` says that an integer is asked for."""
    end = start + len(digits)
    whole, _, part = digits.partition(".")
    if not (whole + part).isdigit() or (whole_number and len(part) == 3):
        plain = digits.replace("{,}", ",").replace("\\,", " ").replace("\\ ", " ")
        if _COULD_BE_EITHER.fullmatch(plain) and not (whole_number and "," in plain):
            head, tail = plain[:-4], plain[-3:]
            decimal = f"{head}.{tail}".rstrip("0").rstrip(".")
            raise typed.ambiguity(start, end, head + tail, decimal)
        found = _GROUPED.fullmatch(plain) or _DECIMAL.fullmatch(plain)
        if not found:
            raise typed.refusal(start, end, "is not one number. Write it like 1234.5.")
        whole, part = re.sub(r"\D", "", found["whole"]), (found["part"] or "").replace(" ", "")
    return fmpq(int(whole + part), 10 ** len(part))


def power_of_ten(exponent: str, typed: Typed, start: int, end: int) -> fmpq:
    if len(exponent) > 9 or abs(int(exponent)) > MAX_EXPONENT:
        raise typed.refusal(start, end, f"has an exponent beyond {MAX_EXPONENT}.")
    return TEN ** int(exponent)
