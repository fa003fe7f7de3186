"""A bank, once it has been read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, NamedTuple

from quizgen.authoring.stream import Stream
from quizgen.authoring.template import Template
from quizgen.banks.marking import Marking
from quizgen.errors import BadPin
from quizgen.ladder import USUAL_LADDER, Ladder
from quizgen.variant import Variant

_TRIES = 50


@dataclass(frozen=True)
class Drawn:
    """A template, as one pool uses it."""

    template: Template
    marking: Marking
    pins: Mapping[str, Any] = field(default_factory=dict)
    alternatives: Mapping[str, Sequence[Any]] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.template.id

    @property
    def title(self) -> str:
        return self.template.title

    def draw(self, stream: Stream) -> Variant:
        """Tries again where the alternatives do not fit together, or a tolerance lets a slip by."""
        variant, refusal = None, None
        for _ in range(_TRIES):
            chosen = {name: stream.choice(values) for name, values in self.alternatives.items()}
            try:
                drawn = self.template.draw(stream.below(1 << 64), {**self.pins, **chosen})
            except BadPin as error:
                if not self.alternatives:
                    raise
                refusal = error
                continue
            variant, fair = self.marking.apply(drawn)
            if fair:
                break
        if variant is None:
            raise BadPin(refusal)
        return variant


class Fixed(NamedTuple):
    """An instructor's own question, the same for everyone but for the order of its options."""

    variant: Variant
    shuffle: bool

    @property
    def id(self) -> str:
        return self.variant.template

    @property
    def title(self) -> str:
        return self.variant.title

    @property
    def fingerprint(self) -> str:
        """The same wherever the question stands, in whichever bank."""
        options = sorted(option.text for option in self.variant.parts[0].options)
        return sha256(repr([self.variant.text, options]).encode()).hexdigest()[:12]

    def draw(self, stream: Stream) -> Variant:
        (part,) = self.variant.parts
        options = tuple(stream.shuffled(part.options)) if self.shuffle else part.options
        return replace(self.variant, parts=(replace(part, options=options),))


Source = Drawn | Fixed


class Pool(NamedTuple):
    number: int
    """Its place in the bank, from 1."""
    title: str
    sources: tuple[Source, ...]
    pick: int
    points: float
    """For each question that is picked."""


class Bank(NamedTuple):
    id: str
    title: str
    instructions: str
    """Markdown, for students."""
    pools: tuple[Pool, ...]
    toml: str
    hint_ladder: Ladder = USUAL_LADDER

    @property
    def points(self) -> float:
        return round(sum(pool.pick * pool.points for pool in self.pools), 9)

    @property
    def questions(self) -> int:
        return sum(pool.pick for pool in self.pools)

    @property
    def sources(self) -> list[Source]:
        return [source for pool in self.pools for source in pool.sources]

    def describe(self) -> dict[str, Any]:
        drawn = [source for source in self.sources if isinstance(source, Drawn)]
        return {
            "id": self.id,
            "title": self.title,
            "instructions": self.instructions,
            "questions": self.questions,
            "points": self.points,
            "hint_ladder": list(self.hint_ladder),
            "outcomes": sorted({outcome for each in drawn for outcome in each.template.outcomes}),
            "pools": [
                {
                    "title": pool.title,
                    "templates": [source.id for source in pool.sources],
                    "pick": pool.pick,
                    "points": pool.points,
                }
                for pool in self.pools
            ],
        }
