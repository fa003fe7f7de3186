"""`make bench`, or `make bench ARGS=judging` for some. `exporting_memory` runs only if named."""

import logging
import sys
from importlib import import_module

logging.getLogger("quizgen").setLevel(logging.WARNING)
for name in sys.argv[1:] or [
    "library",
    "judging",
    "command_line",
    "rest",
    "pages",
    "watching",
    "regrading",
    "gradebook",
    "statistics",
    "lessons",
    "exporting",
    "scale",
    "exam_day",
]:
    import_module(f"tests.benchmarks.{name}").main()
