"""An instructor's own choice and numeric questions, written in the bank itself."""

from decimal import Decimal
from hashlib import sha256
from textwrap import shorten
from typing import Any

from quizgen.answers import Key
from quizgen.answers.choice import ChoiceKey
from quizgen.answers.number import IntegerKey, NumberKey
from quizgen.answers.selection import MultiSelectKey
from quizgen.answers.tolerance import USUAL_TOLERANCE
from quizgen.banks.bank import Fixed
from quizgen.banks.marking import Marking
from quizgen.banks.table import TOLERANCE_FIELDS, Table
from quizgen.errors import quoted, suggest
from quizgen.render.html import latex_errors
from quizgen.render.terminal import to_inline_text
from quizgen.variant import Option, Part, Variant

UNTITLED = "Question"

_FIELDS = ("title", "text", "answer", "options", "shuffle", "solution", *TOLERANCE_FIELDS)


def staff_title(title: str, text: str) -> str:
    """For lists, in which questions that have no title would all look alike."""
    return shorten(to_inline_text(text), 70, placeholder="…") if title == UNTITLED else title


def read_question(table: Table, name: str, marking: Marking) -> Fixed:
    table.with_fields(_FIELDS)
    for needed in ("text", "answer"):
        if table.data.get(needed, "") == "":
            raise table.error(f"A question needs its {needed}.")
    text, solution = table.text("text"), table.text("solution")
    options = _options(table)
    for markdown in (text, solution, *(option.text for option in options)):
        for problem in latex_errors(markdown):
            raise table.error(problem)
    key = _choice_key(table, options) if options else _number_key(table)
    part = Part("answer", "Your answer:", key, options=options)
    variant = Variant(
        name, table.text("title") or UNTITLED, 0, {}, text, (part,), solution=solution
    )
    if table.tolerance() is not None:
        marking = marking._replace(tolerance=None)
    return Fixed(marking.apply(variant)[0], table.flag("shuffle", True))


def _options(table: Table) -> tuple[Option, ...]:
    texts = [table.as_text("options", option) for option in table.listed("options")]
    if "options" in table.data and (len(set(texts)) < max(len(texts), 2) or not all(texts)):
        raise table.error("options must list two or more, all different.", "options")
    # Labels by position would give away an answer that is always written first.
    return tuple(Option(sha256(text.encode()).hexdigest()[:6], text) for text in texts)


def _choice_key(table: Table, options: tuple[Option, ...]) -> Key[Any]:
    if table.tolerance() is not None:
        raise table.error("A question with options has no tolerance.")
    labels = {option.text: option.label for option in options}
    right = [table.as_text("answer", answer) for answer in table.listed("answer")]
    for answer in right:
        if answer not in labels:
            problem = f"The answer {quoted(answer)} is not among the options."
            raise table.error(f"{problem} {suggest(answer, labels)}", "answer")
    ordered = tuple(sorted(labels.values()))
    if isinstance(table.data["answer"], list):
        return MultiSelectKey(value=frozenset(labels[answer] for answer in right), labels=ordered)
    return ChoiceKey(value=labels[right[0]], labels=ordered)


def _number_key(table: Table) -> Key[Any]:
    value, tolerance = table.exact("answer"), table.tolerance()
    # 12 is a count, and 12.0 a measurement.
    if tolerance is None and value.q == 1 and not isinstance(table.data["answer"], Decimal | str):
        return IntegerKey(value=value)
    return NumberKey(value=value, tolerance=USUAL_TOLERANCE if tolerance is None else tolerance)
