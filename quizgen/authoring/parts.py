"""A part as a template writes it: holes unfilled, and mistakes not yet checked against the key."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from quizgen.answers import Key
from quizgen.answers.array import ArrayKey, nested
from quizgen.answers.number import NumberKey
from quizgen.authoring.holes import Shown, fill_from, numeral, show
from quizgen.authoring.stream import Stream
from quizgen.formula.arithmetic import Real, centre
from quizgen.formula.printing import to_text
from quizgen.formula.tree import Formula
from quizgen.numerals import exact_text
from quizgen.variant import NamedMistake, Option, Part


class Mistake(NamedTuple):
    """A wrong calculation that students really make. With `when` false, it cannot apply."""

    name: str
    value: Any
    feedback: str
    when: object = True


class Collision(NamedTuple):
    """A wrong answer that this draw would mark as right."""

    part: str
    answer: str

    def __str__(self) -> str:
        return f"{self.answer} does not pass for {self.part}"


class PartDraft(ABC):
    options: Mapping[str, str] = {}
    shuffle = False
    formulas: Sequence[Formula] = ()
    """How each entry of a numeric key is worked out."""
    possible: tuple[str | None, str | None] | None = None

    def __init__(
        self,
        name: str,
        prompt: str,
        key: Key[Any],
        mistakes: Sequence[Mistake],
        as_reading: Callable[[Any], Any],
        weight: float = 1,
    ) -> None:
        if not (name.isidentifier() and name.isascii() and weight > 0):
            raise ValueError(
                f"the part {name!r} needs a name like output_size and a weight above 0"
            )
        self.name = name
        self.prompt = prompt
        self.key = key
        self.weight = weight
        self.mistakes = [(each, as_reading(each.value)) for each in mistakes if each.when]

    def collisions(self) -> Iterator[Collision]:
        key = self.key
        for mistake, reading in self.mistakes:
            if key.might_pass(reading):
                yield Collision(self.name, f"the mistake {mistake.name}")
        for name, guess in key.guesses().items():
            if key.score(guess) == 1:
                yield Collision(self.name, name)

    @cached_property
    def parts_used(self) -> set[str]:
        """The earlier parts that this one is worked out from."""
        used = set()
        waiting = list(self.formulas)
        while waiting:
            node = waiting.pop()
            if node.op == "part":
                used.add(node.name.partition("[")[0])
            else:
                waiting += node.operands
        return used

    @property
    @abstractmethod
    def shown(self) -> Shown:
        """The answer, as it fills this part's hole."""

    def finished_key(self, scope: Mapping[str, Any]) -> Key[Any]:
        return self.key

    def freeze(self, scope: Mapping[str, Any], stream: Stream) -> Part:
        labels = stream.shuffled(list(self.options)) if self.shuffle else self.options
        return Part(
            self.name,
            fill_from(self.prompt, scope),
            self.finished_key(scope),
            self._named_mistakes(scope),
            tuple([Option(label, fill_from(self.options[label], scope)) for label in labels]),
            self.weight,
            tuple(map(to_text, self.formulas)) if self.parts_used else (),
            self.possible,
        )

    def _named_mistakes(self, scope: Mapping[str, Any]) -> tuple[NamedMistake, ...]:
        """Those that would pass are dropped. Two that give one answer share their feedback."""
        key = self.key
        named: list[NamedMistake] = []
        readings: list[Any] = []
        for mistake, reading in self.mistakes:
            if key.might_pass(reading):
                continue
            feedback = fill_from(mistake.feedback, scope)
            for place, earlier in enumerate(readings):
                if key.confusable(reading, earlier):
                    if feedback not in (first := named[place]).feedback:
                        both = f"{first.feedback} Another slip gives the same answer: {feedback}"
                        named[place] = first._replace(feedback=both)
                    break
            else:
                readings.append(reading)
                named.append(NamedMistake(mistake.name, key.write(reading), feedback))
        return tuple(named)


class NumberPart(PartDraft, Formula):
    """A part that is one number. Arithmetic on it makes a key that follows through."""

    key: NumberKey

    def worked_out_by(self, tree: Formula) -> "NumberPart":
        Formula.__init__(self, "part", (tree,), tree.number, self.name)
        self.formulas = (tree,)
        return self

    @property
    def shown(self) -> Shown:
        return _shown_number(self.key, self.key.value)


class ArrayPart(PartDraft):
    """A vector or matrix. Arithmetic on `part[0]` or `part[0][1]` follows through."""

    key: ArrayKey

    def _entries(self) -> list[Any]:
        entries = (
            Formula("part", (tree,), tree.number, f"{self.name}[{place}]")
            for place, tree in enumerate(self.formulas)
        )
        return nested(entries, self.key.shape)

    def __getitem__(self, index: int) -> Any:
        return self._entries()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries())

    def __len__(self) -> int:
        return self.key.shape[0]

    @property
    def shown(self) -> Shown:
        entries = (_shown_number(self.key, entry) for entry in self.key.value)
        rows = nested(entries, self.key.shape)
        return show(rows)


def _shown_number(key: NumberKey | ArrayKey, value: Real) -> Shown:
    text = key.tolerance.write(value)
    return numeral(text, rounded=text != exact_text(centre(value)))
