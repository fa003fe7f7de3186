"""Timing that holds up on a busy machine: CPU time, and subject and baseline taken in turns."""

import os
import subprocess
import time
from statistics import median


def each(function, inputs):
    """Microseconds of CPU for one call on each input."""
    times = []
    for item in inputs:
        start = time.thread_time_ns()
        function(item)
        times.append((time.thread_time_ns() - start) / 1000)
    return times


def parse_expr_cost():
    """The unit of most targets: one `sympy.parse_expr("0.75")`, in microseconds."""
    from sympy import parse_expr

    return median(each(parse_expr, ["0.75"] * 100))


def percentile(times, share):
    return sorted(times)[min(int(share * len(times)), len(times) - 1)]


def commands(named, rounds=9):
    """Median wall milliseconds of each command, from cold."""
    times = {name: [] for name in named}
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    for _ in range(rounds):
        for name, command in named.items():
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
            times[name].append((time.perf_counter() - start) * 1000)
    return {name: median(taken) for name, taken in times.items()}


def report(title, header, rows):
    cells = [header, *([f"{x:,.2f}" if isinstance(x, float) else str(x) for x in r] for r in rows)]
    widths = [max(len(row[n]) for row in cells) for n in range(len(header))]
    print(f"\n{title}")
    for first, *rest in cells:
        print(first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]), sep="  ", flush=True)
