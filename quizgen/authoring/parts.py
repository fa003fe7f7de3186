"""A part as a template writes it: holes unfilled, and mistakes not yet checked against the key."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from quizgen.answers import Key
from quizgen.answers.array import ArrayKey, nested
from quizgen.answers.number import NumberKey
from quizgen.answers.tolerance import load_number
from quizgen.authoring.holes import Scope, Shown, numeral, show
from quizgen.authoring.stream import Stream
from quizgen.formula.arithmetic import Real, centre
from quizgen.formula.printing import to_text
from quizgen.formula.tree import Formula, Operand, apply, formula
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
    parts_used: Collection[str] = ()
    """The earlier parts that those formulas use."""
    possible: tuple[str | None, str | None] | None = None
    inferred_names: Collection[str] = ()
    """The labels or variables that students are offered, if they were taken from the key."""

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
        self.mistakes: list[tuple[Mistake, Any]] = []
        """Those that apply and would be marked wrong, each with its reading."""
        self.collisions: list[Collision] = []
        for mistake in mistakes:
            if type(mistake) is not Mistake:
                raise TypeError(
                    f"after the key come qg.Mistakes; name an option, as in abs={mistake!r}"
                )
            if not mistake.when:
                continue
            if key.might_pass(reading := as_reading(mistake.value)):
                self.collisions.append(Collision(name, f"the mistake {mistake.name}"))
            else:
                self.mistakes.append((mistake, reading))
        for guess, reading in key.guesses().items():
            if key.score(reading) == 1:
                self.collisions.append(Collision(name, guess))

    def worked_out_by(self, formulas: Sequence[Formula]) -> None:
        self.formulas, self.parts_used = formulas, _parts_in(formulas)

    @property
    @abstractmethod
    def shown(self) -> Shown:
        """The answer, as it fills this part's hole."""

    def finished_key(self, scope: Scope) -> Key[Any]:
        return self.key

    def freeze(self, scope: Scope, stream: Stream) -> Part:
        labels = stream.shuffled(list(self.options)) if self.shuffle else self.options
        return Part(
            self.name,
            scope.fill(self.prompt),
            self.finished_key(scope),
            self._named_mistakes(scope),
            tuple([Option(label, scope.fill(self.options[label])) for label in labels]),
            self.weight,
            tuple(map(to_text, self.formulas)) if self.parts_used else (),
            self.possible,
        )

    def _named_mistakes(self, scope: Scope) -> tuple[NamedMistake, ...]:
        """Two that give one answer share their feedback."""
        key = self.key
        named: list[NamedMistake] = []
        readings: list[Any] = []
        for mistake, reading in self.mistakes:
            feedback = scope.fill(mistake.feedback)
            for place, earlier in enumerate(readings):
                if key.confusable(reading, earlier):
                    if feedback not in (first := named[place]).feedback:
                        both = f"{first.feedback} Or it may be this: {feedback}"
                        named[place] = first._replace(feedback=both)
                    break
            else:
                readings.append(reading)
                named.append(NamedMistake(mistake.name, key.write(reading), feedback))
        return tuple(named)


class NumberPart(PartDraft, Formula):
    """A part that is one number. Arithmetic on it makes a key that follows through."""

    key: NumberKey
    # Kept, since a template may build a part once and ask it in many variants.
    _frozen: Part | None = None
    _shown: Shown | None = None

    def worked_out_by(self, formulas: Sequence[Formula]) -> None:
        super().worked_out_by(formulas)
        Formula.__init__(self, "part", tuple(formulas), formulas[0].number, self.name)

    @property
    def shown(self) -> Shown:
        if self._shown is None:
            self._shown = _shown_number(self.key, self.key.value)
        return self._shown

    def freeze(self, scope: Scope, stream: Stream) -> Part:
        if self._frozen:
            return self._frozen
        part = super().freeze(scope, stream)
        if "@" not in "".join([self.prompt, *[mistake.feedback for mistake, _ in self.mistakes]]):
            self._frozen = part
        return part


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
    middle = centre(value)
    if middle.q == 1 and middle.height_bits() < 20:
        return show(int(middle.p))
    text = key.tolerance.write(middle)
    if "e" in text:
        return numeral(text, load_number(text) != middle)
    return numeral(text, middle.height_bits() > 128 or text != exact_text(middle))


def without_parts(value: Operand) -> Formula:
    """With each earlier part written out, for a key that does not follow through."""
    tree = formula(value)
    if tree.op == "part":
        return without_parts(tree.operands[0])
    if not _parts_in([tree]):
        return tree
    return apply(tree.op, *map(without_parts, tree.operands))


def _parts_in(formulas: Sequence[Formula]) -> set[str]:
    used = set()
    waiting = list(formulas)
    while waiting:
        node = waiting.pop()
        if node.op == "part":
            used.add(node.name.partition("[")[0])
        else:
            waiting += node.operands
    return used
