"""Guided lessons: what an author declares, and the runs that the player shows."""

from quizgen.lessons import marks
from quizgen.lessons.lesson import (
    Brief,
    Exercise,
    Lesson,
    Observation,
    Prediction,
    Select,
    Step,
    Variation,
)
from quizgen.lessons.runs import Axis, Plot, Run

__all__ = [
    "Axis",
    "Brief",
    "Exercise",
    "Lesson",
    "Observation",
    "Plot",
    "Prediction",
    "Run",
    "Select",
    "Step",
    "Variation",
    "marks",
]
