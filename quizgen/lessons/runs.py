"""One run of an experiment, as plain data for the player."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from quizgen.lessons.marks import Mark

Findings = Mapping[str, Any]
"""What was measured from a run, as JSON. The player is not sent it."""


class Axis(NamedTuple):
    label: str
    low: float
    high: float


class Plot(NamedTuple):
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    captions: Sequence[str]
    """What each frame shows, in words. This is also the text alternative."""
    to_scale: bool = False
    """Whether a unit is as long on one axis as on the other. Axes with no label are not drawn."""


@dataclass(frozen=True)
class Run:
    clock: str
    """What the times count, such as "Step"."""
    times: Sequence[int]
    checkpoints: Sequence[int]
    plots: Sequence[Plot]
    findings: Findings

    def __post_init__(self) -> None:
        if not self.checkpoints or not set(self.checkpoints) <= set(self.times):
            raise ValueError("a run needs checkpoints, and each must be one of its times")
        for plot in self.plots:
            counts = {len(mark.frames) for mark in plot.marks} - {1} | {len(plot.captions)}
            if counts != {len(self.times)}:
                raise ValueError(f"“{plot.title}” needs a caption and a frame for each time")

    def for_player(self) -> dict[str, Any]:
        return {
            "clock": self.clock,
            "times": list(self.times),
            "checkpoints": list(self.checkpoints),
            "plots": [
                {
                    **plot._asdict(),
                    "x": plot.x._asdict(),
                    "y": plot.y._asdict(),
                    "marks": [{"kind": kind, "frames": f, **look} for kind, f, look in plot.marks],
                }
                for plot in self.plots
            ],
        }
