"""What checking one template found."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from quizgen.checks.faults import Fault


class Guess(NamedTuple):
    """The fixed answer to a part that is most often right, and in what share of variants."""

    answer: str
    right: float


class Figures(NamedTuple):
    variants: int
    distinct: int
    """Sets of parameters, among those variants."""
    guess_score: float
    """The mean score of the best answers that can be given without reading the question."""
    guesses: dict[str, Guess]
    rejected: float
    milliseconds: float
    """To draw one variant: the median."""
    tells: dict[str, list[str]]
    """For each part with options, which of "position" and "length" give the right one away."""
    mistakes: list[str]
    hints: int
    """The fewest that any variant has."""


@dataclass
class Report:
    template: str | None
    """None for a file that does not load, and so has no id."""
    path: Path
    faults: list[Fault] = field(default_factory=list)
    figures: Figures | None = None

    def add(self, fault: Fault) -> None:
        identity = (fault.kind, fault.line, fault.subject)
        if all(identity != (known.kind, known.line, known.subject) for known in self.faults):
            self.faults.append(fault)

    def to_dict(self) -> dict[str, Any]:
        faults = [
            {
                "kind": fault.kind.value,
                "message": fault.message,
                "seed": None if fault.seed is None else str(fault.seed),
                "line": fault.line,
                "remedy": fault.kind.remedy,
            }
            for fault in self.faults
        ]
        figures = None
        if self.figures:
            guesses = {part: guess._asdict() for part, guess in self.figures.guesses.items()}
            figures = self.figures._asdict() | {"guesses": guesses}
        return {"id": self.template, "file": str(self.path), "figures": figures, "faults": faults}
