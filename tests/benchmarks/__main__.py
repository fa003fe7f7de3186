"""`make bench`, or `make bench ARGS=judging` for some of them."""

import sys
from importlib import import_module

for name in sys.argv[1:] or ["library", "judging", "command_line", "rest"]:
    import_module(f"tests.benchmarks.{name}").main()
