"""TOML to plain data and back. It is written as the manual does, so that people can edit it."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from quizgen.errors import BadBank, quoted

MOST_DEPTH = 16

_SLIPS = (
    ("\\", " Put text with LaTeX in 'single quotes'."),
    ("“”‘’", " Use straight quotes, not curly ones."),
    ("\u00a0", " It holds a no-break space: type its spaces again."),
)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib's work grows with the square of a dotted key's length.
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:[ \t]*+{_KEY}[ \t]*+\.){{64}}", re.M)
_CONTROL = re.compile("[\0-\x09\x0b-\x1f\x7f]")
_TOO_DEEP = f"Its tables or lists are nested more than {MOST_DEPTH} deep"
_SECTIONS = ("pool", "question")


def parse(toml: str, file: str) -> dict[str, Any]:
    """Decimals stay as they are written."""
    try:
        if _LONG_KEY.search(toml):
            raise ValueError(_TOO_DEEP)
        data = tomllib.loads(toml, parse_float=Decimal)
        check_size(data)
    except RecursionError:
        raise BadBank(f"{file} is not valid TOML: {_TOO_DEEP}.") from None
    except (ValueError, ArithmeticError) as error:
        cause = "A number is too large" if isinstance(error, ArithmeticError) else str(error)
        raise BadBank(f"{file} is not valid TOML: {cause}.{_advice(cause, toml)}") from None
    return data


def check_size(value: object, depth: int = 0) -> None:
    if depth > MOST_DEPTH:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, int) and value.bit_length() > 4000:
        raise ValueError("A number is too large")
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            check_size(inner, depth + 1)


def write(data: Mapping[str, Any]) -> str:
    return "\n".join(_lines(data, "")).strip() + "\n"


def literal(value: object) -> str:
    """One value, as it stands after an equals sign."""
    match value:
        case bool():
            return str(value).lower()
        case None:
            return '"None"'
        case str():
            return _string(value)
        case Decimal() if not value.is_finite():
            return str(float(value))
        case Decimal() if value.as_tuple().exponent == 0:
            return f"{value}.0"
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case dict():
            return f"{{ {', '.join(_pair(*each) for each in value.items())} }}"
    return str(value)


def _lines(table: Mapping[str, Any], path: str) -> Iterator[str]:
    for name, value in table.items():
        if name == "parts" and isinstance(value, dict):
            yield from (f"parts.{_pair(*each)}" for each in value.items())
        elif name not in _SECTIONS:
            yield _pair(name, value)
    for name in _SECTIONS:
        for section in table.get(name, ()):
            yield f"\n[[{path}{name}]]"
            yield from _lines(section, f"{path}{name}.")


def _pair(name: str, value: object) -> str:
    return f"{name if _BARE_KEY.fullmatch(name) else _escaped(name)} = {literal(value)}"


def _string(text: str) -> str:
    """Single quotes keep LaTeX's backslashes as they are."""
    if _CONTROL.search(text) or "'" * 3 in text or not re.search(r'[\\"\n]', text):
        return _escaped(text)
    if "\n" in text or "'" in text:
        return "{0}\n{1}{0}".format("'" * 3, text)
    return f"'{text}'"


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _advice(error: str, toml: str) -> str:
    """On the line at fault, where word processors and chat windows often leave their mark."""
    number = re.search(r"at line (\d+), column \d+\)$", error)
    line = toml.split("\n")[int(number[1]) - 1] if number else ""
    advice = next((text for marks, text in _SLIPS if any(mark in line for mark in marks)), "")
    return f" The line is {quoted(line)}.{advice}" if line else ""
