"""The input that suits each kind of part: what it holds, and the answer that this makes.

Nothing here looks at a key's value, only at the form in which it is typed.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from werkzeug.datastructures import MultiDict

from quizgen.answers.array import ArrayKey
from quizgen.answers.labels import LabelKey, means_nothing
from quizgen.formula.typed import Refusal
from quizgen.previews import preview
from quizgen.variant import Option, Part

from . import grids

_WIDGETS = {
    "choice": "radios",
    "multi-select": "ticks",
    "set": "ticks",
    "span": "ticks",
    "sequence": "sequence",
}
_INSTRUCTIONS = {
    "set": "Choose all that belong.",
    "sequence": "Tap the labels in order, or type them with commas between.",
}
_SUBSCRIPTED = re.compile(r"([A-Za-z]+)_?(\d+|(?<=_)\w+)")
_BOXED = re.compile(r"⟦((?:[^⟧]|⟧⟧)*+)(?:⟧|\Z)")
_NONE = " none"


class Reading(NamedTuple):
    answer: str = ""
    mathml: str | None = None
    error: str = ""
    is_unfinished: bool = False


class Box(NamedTuple):
    label: str
    """For screen readers."""
    symbol: tuple[str, str] | None
    """A name to show, and its subscript."""
    text: str


@dataclass(frozen=True)
class Input:
    part: Part
    values: tuple[str, ...] = ()
    """The text of each box, or the label of each tick."""
    says_none: bool = False
    stray: str = ""
    """Unreadable text from a REST client, which these boxes or ticks cannot hold."""

    @classmethod
    def from_form(cls, part: Part, form: "MultiDict[str, str]") -> Self:
        values = tuple(text.strip() for text in form.getlist(f"answer.{part.name}"))
        return cls(part, values, f"none.{part.name}" in form)

    @classmethod
    def from_answer(cls, part: Part, answer: str) -> Self:
        """Any text at all, whether a page or a REST client saved it."""
        key, empty = part.key, cls(part)
        if not answer.strip():
            return empty
        if empty.widget in ("text", "sequence"):
            return cls(part, (answer.replace("\r", "").replace("\n", " ").strip(),))
        boxed = (text.replace("⟧⟧", "⟧") for text in _BOXED.findall(answer))
        kept = cls(part, tuple(boxed), answer.endswith(_NONE))
        if kept.text == answer:
            return kept
        try:
            reading = key.read(answer)
        except Refusal:
            return cls(part, stray=answer)
        if isinstance(key, LabelKey):
            values = key.read_labels(answer)
        else:
            values = grids.boxes(key, answer) if reading and isinstance(key, ArrayKey) else []
        return cls(part, tuple(values), says_none=not values)

    @cached_property
    def text(self) -> str:
        """What an exam saves. Boxes that make no answer are kept in brackets that no key reads."""
        with suppress(Refusal):
            return self._answer
        boxed = " ".join(f"⟦{text.replace('⟧', '⟧⟧')}⟧" for text in self.values)
        return boxed + _NONE * self.says_none

    @cached_property
    def view(self) -> dict[str, Any]:
        return self.part.student_view()

    @property
    def widget(self) -> str:
        return "grid" if "shape" in self.view else _WIDGETS.get(self.view["kind"], "text")

    @property
    def allows_none(self) -> bool:
        return self.view["kind"] in ("set", "multi-select") or bool(self.view.get("or_none"))

    @property
    def instructions(self) -> str:
        """The key's own words are for a single text box."""
        key = self.part.key
        if isinstance(key, ArrayKey):
            # Any names of its entries stand over their boxes.
            layout = re.escape(key.shape_words()) + r"(?: \(.*?\))?"
            return re.sub(layout, "One number in each box", key.instructions())
        return _INSTRUCTIONS.get(key.kind) or key.instructions()

    @property
    def options(self) -> tuple[Option, ...]:
        """Those with no text of their own are shown by their label."""
        return self.part.options or tuple(Option(label, "") for label in self.view["labels"])

    @property
    def boxes(self) -> list[Box]:
        shape, names = self.view["shape"], self.view.get("entries")
        return [
            Box(
                names[place] if names else grids.box_name(shape, place),
                _symbol(names[place]) if names else None,
                "".join(self.values[place : place + 1]),
            )
            for place in range(math.prod(shape))
        ]

    @cached_property
    def reading(self) -> Reading:
        try:
            answer = self._answer
        except Refusal as refusal:
            return Reading(error=str(refusal), is_unfinished=isinstance(refusal, grids.Unfilled))
        if not answer:
            return Reading()
        mathml, _, message = preview(self.part.key, answer)
        return Reading(answer, mathml, message)

    @cached_property
    def _answer(self) -> str:
        if self.stray:
            return self.stray
        if self.says_none:
            if any(self.values):
                raise Refusal("This gives an answer, and also says that there is none.")
            return "{}"
        text = ", ".join(filter(None, self.values))
        if isinstance(self.part.key, ArrayKey) and not (self.allows_none and means_nothing(text)):
            return grids.joined(self.part.key, self.values)
        return text


@lru_cache(maxsize=4096)
def _symbol(name: str) -> tuple[str, str]:
    found = _SUBSCRIPTED.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")
