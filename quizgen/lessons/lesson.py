"""What the author of a lesson declares. Titles, labels and takeaways are plain text; the rest is
Markdown with `$LaTeX$`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from quizgen.authoring.question import Hints
from quizgen.figures import Figure
from quizgen.ladder import Ladder
from quizgen.lessons.runs import Run
from quizgen.variant import Attachment

Settings = Mapping[str, Any]
"""Keyword arguments for the experiment, as JSON."""

LADDER = Ladder(3, 5, 7, 9)
GATE_SIZE, TO_PASS = 3, 2


class Brief(NamedTuple):
    """What a student is told before they predict."""

    text: str
    figure: Figure | None = None
    attachment: Attachment | None = None


class Select(NamedTuple):
    label: str
    options: Mapping[str, str]
    """Each value's name. The first is loaded first."""


class Observation(NamedTuple):
    """A question about a run. Its answer is the option that the run's finding names."""

    finding: str
    prompt: str
    options: Mapping[str, str]


class Prediction(NamedTuple):
    observation: Observation
    runs: Sequence[Settings]
    """Those to watch before comparing. The first settles the prediction."""
    compare: Callable[..., str]
    """Takes each run's findings, and says what happened."""


class Step(NamedTuple):
    text: str
    settings: Settings


class Exercise(NamedTuple):
    template: str
    only: Callable[[Mapping[str, Any]], bool] = lambda parameters: True
    within: float | None = None
    """A tolerance in place of the template's own."""


class Variation(NamedTuple):
    """A run for the gate. It is set only if its finding is `expected`, which `why` explains."""

    text: str
    settings: Settings
    observation: Observation
    expected: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Lesson:
    title: str
    summary: str
    brief: Callable[[int], Brief]
    experiment: Callable[..., Run]
    """Takes a seed and settings."""
    selects: Mapping[str, Select]
    prediction: Prediction
    steps: Sequence[Step | Exercise]
    hints: Hints
    answer: str
    gate: Sequence[Variation]
    takeaway: str
    seeds: int | None = None
    """How many seeds students share, so that runs are cached. None gives each their own."""

    def __post_init__(self) -> None:
        steps = [step.settings for step in self.steps if isinstance(step, Step)]
        for settings in (*steps, *self.prediction.runs):
            if not self.offers(settings):
                raise ValueError(f"{settings} must give one option of every select")
        if any(settings not in steps for settings in self.prediction.runs):
            raise ValueError("each of the prediction's runs needs a step")
        if len(self.gate) < 2 * GATE_SIZE:
            raise ValueError(f"the gate needs {2 * GATE_SIZE} variations, for a second try")
        for variation in self.gate:
            if self.offers(variation.settings):
                raise ValueError(f"the selects give away the gate's run {variation.settings}")
            if variation.expected not in variation.observation.options:
                raise ValueError(f"{variation.expected} is not an option of its observation")

    def offers(self, settings: Settings) -> bool:
        """Whether the player's selects reach this run."""
        return settings.keys() == self.selects.keys() and all(
            settings[name] in list(select.options) for name, select in self.selects.items()
        )
