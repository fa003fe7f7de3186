"""Between the values in a bank and the boxes of a form, which have names like `pins.kernel`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

from werkzeug.datastructures import MultiDict

from quizgen.banks import toml_text
from quizgen.banks.outline import Outline
from quizgen.banks.table import Misread
from quizgen.course.errors import Invalid
from quizgen.errors import BadBank

Form = MultiDict[str, str]

_RANGE = re.compile(r"(\S+) to (\S+?)(?:,? (?:step|by|in steps of) (\S+))?", re.IGNORECASE)


def typed(text: str) -> Any:
    """JSON, TOML or else a bare word."""
    with suppress(ValueError, RecursionError, ArithmeticError):
        value = json.loads(text, parse_float=Decimal, parse_constant=str)
        toml_text.check_size(value)
        if value is not None and not re.search(r"\\ud[89a-f]", text, re.IGNORECASE):
            return value
    with suppress(BadBank):
        return toml_text.parse(f"value = {text}", "")["value"]
    return text


def shown(value: Any) -> str:
    """What `typed` reads as `value`."""
    is_bare = isinstance(value, str) and value.isprintable() and typed(value) == value.strip() != ""
    return value if is_bare else toml_text.literal(value)


def typed_draw(text: str) -> Any:
    if found := _RANGE.fullmatch(" ".join(text.split())):
        ends = zip(("from", "to", "step"), found.groups(), strict=True)
        return {name: typed(end) for name, end in ends if end}
    if isinstance(values := typed(f"[{text}]"), list):
        return values
    return [typed(each.strip()) for each in text.split(",") if each.strip()]


def shown_draw(values: Any) -> str:
    if isinstance(values, dict):
        ends = {name.lower(): shown(end) for name, end in values.items()}
        step = f" step {ends['step']}" if "step" in ends else ""
        return f"{ends['from']} to {ends['to']}{step}"
    values = values if isinstance(values, list) else [values]
    plain = ", ".join(map(shown, values))
    return plain if typed_draw(plain) == values else toml_text.literal(values)[1:-1]


def prose(text: str) -> str:
    return text.replace("\r\n", "\n").expandtabs(4).strip()


def boxes(table: Outline, *names: str) -> Iterator[tuple[str, str]]:
    """For those fields of `table`, and the fields of those that are tables."""
    for name in names:
        if isinstance(value := table.get(name), dict):
            yield from ((f"{name}.{inner}", text) for inner, text in boxes(value, *value))
        elif value is not None:
            yield name, shown(value)


def filled(form: Form, prefix: str) -> dict[str, str]:
    """The boxes under `prefix` that are not empty, by the rest of their names."""
    found = ((name, text.strip()) for name, text in form.items() if name.startswith(prefix))
    return {name.removeprefix(prefix): text for name, text in found if text}


def values(form: Form, *names: str, prefix: str = "") -> Outline:
    texts = ((name, form.get(prefix + name, "").strip()) for name in names)
    return {name: typed(text) for name, text in texts if text}


def blamed(error: BadBank, form: Form) -> Invalid:
    """The error without its line, and with the box that it is most nearly about."""
    if not isinstance(error, Misread):
        return Invalid(str(error))
    words = re.findall(r"\w+", f"{error.near} {error.place} {error.problem}")

    def distance(name: str) -> int:
        return sum(words.index(word) for word in name.split("."))

    suspects = (name for name in form if form[name].strip() or "." not in name)
    named = [name for name in suspects if {*name.split(".")} <= {*words}]
    field = min(named, key=lambda name: (-name.count("."), distance(name)), default=None)
    return Invalid(error.problem, field)
