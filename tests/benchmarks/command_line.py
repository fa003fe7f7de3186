"""Whole commands from cold, against starting Python and importing sympy."""

import sys
from pathlib import Path

from tests.benchmarks.timing import commands, report

QUIZGEN = Path(sys.executable).with_name("quizgen")
BASELINE = 'python -c "import sympy"'
COMMANDS = [
    "show cnn.conv-layer",
    "show features.tile-coding --solution",
    "grade cnn.conv-layer --seed 7 output_size=32",
    "list",
    "check rl.q-update --variants 1",
    "check rl.q-update --variants 200",
]


def main():
    named = {BASELINE: [sys.executable, "-c", "import sympy"]}
    named |= {f"quizgen {words}": [QUIZGEN, *words.split()] for words in COMMANDS}
    times = commands(named)
    rows = [(name, taken, taken / times[BASELINE]) for name, taken in times.items()]
    report("The command line (target for show and list: 1)", ("command", "ms", "÷ baseline"), rows)
