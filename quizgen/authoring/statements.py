"""Concept questions: a few statements out of a pool, of which the student picks the true ones."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from quizgen.authoring.containers import sample
from quizgen.authoring.domains import drawn
from quizgen.authoring.holes import fill
from quizgen.authoring.parts import Mistake, PartDraft
from quizgen.authoring.stream import Stream
from quizgen.authoring.symbolic_parts import multi_select


class Statement(NamedTuple):
    true: bool
    text: str
    why: str
    """The explanation in the solution."""
    nudge: str
    """For a student who misjudges only this one: where to look, without the verdict."""


class Statements:
    """Each has a label, which students see: name its subject, and not its truth."""

    def __init__(self, pool: dict[str, Statement]) -> None:
        self.pool = pool

    def pick(self, count: int) -> tuple[str, ...]:
        """A domain: the labels of `count` statements, neither all true nor all false."""
        true, false = (
            [label for label, statement in self.pool.items() if statement.true == truth]
            for truth in (True, False)
        )
        fewest, most = max(1, count - len(false)), min(count - 1, len(true))
        if fewest > most:
            raise ValueError(f"the pool cannot give {count} statements of mixed truth")

        def draw(stream: Stream) -> tuple[str, ...]:
            size = stream.between(fewest, most)
            return tuple(sorted(stream.sample(true, size) + stream.sample(false, count - size)))

        return drawn(draw, f"{count} statements", like=sample(list(self.pool), count))

    def part(
        self, name: str, labels: Sequence[str], prompt: str = "Which of these are true?"
    ) -> PartDraft:
        true = {label for label in labels if self.pool[label].true}
        mistakes = [
            Mistake(f"misjudged-{label}", true ^ {label}, self.pool[label].nudge)
            for label in labels
        ]
        options = {label: self.pool[label].text for label in labels}
        return multi_select(name, prompt, true, *mistakes, options=options)

    def explained(self, labels: Sequence[str]) -> str:
        """A Markdown list for the solution."""
        return "\n".join([_explanation(self.pool[label]) for label in labels])


@lru_cache(maxsize=1024)
def _explanation(statement: Statement) -> str:
    return f"- {fill(statement.text)} **{statement.true}.** {fill(statement.why)}"
