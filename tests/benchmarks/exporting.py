"""Exports from the first draw to the finished file: Moodle against its target, then each format."""

import time
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from quizgen.export import FORMATS, export_bank
from tests.benchmarks.timing import parse_expr_cost, report
from tests.export.samples import bank_of

PLAIN = ("cnn.conv-layer", "rnn.lstm-step", "rl.q-update")
WITH_FIGURES = ("search.a-star", "rl.q-propagation", "features.tile-coding")
PAPER = (*PLAIN, *WITH_FIGURES, "cnn.stack", "rnn.cell-memory", "nets.forward", "rl.bellman")


def bank_with(*templates):
    return bank_of("".join(f'[[pool]]\ntemplates = ["{each}"]\n' for each in templates))


def cpu_seconds_each(bank, format, variants, seed=0):
    with TemporaryDirectory() as folder:
        start = time.process_time()
        exported = export_bank(bank, format, Path(folder, "export"), variants, seed)
        return (time.process_time() - start) / exported.report.variants


def moodle():
    rows = []
    for template in PLAIN:
        bank = bank_with(template)
        rounds = [
            (parse_expr_cost(), cpu_seconds_each(bank, "moodle", 2000, seed) * 1e6)
            for seed in range(5)
        ]
        taken = median(cost for _, cost in rounds)
        rows.append((template, 1e6 / taken, taken, median(cost / unit for unit, cost in rounds)))
    taken, ratio = fmean(row[2] for row in rows), fmean(row[3] for row in rows)
    rows.append(("mean", 1e6 / taken, taken, ratio))
    header = ("template", "a CPU-second", "µs", "÷ parse_expr")
    report("Drawing and writing a Moodle variant (target: 1.5)", header, rows)


def every_format():
    rows = []
    for name, format in FORMATS.items():
        cpu_seconds_each(bank_with(*WITH_FIGURES), name, 1)  # so that imports are not timed
        plain = cpu_seconds_each(bank_with(*PLAIN), name, 50 if format.on_paper else 500)
        rows.append((name, 1 / plain, 1 / cpu_seconds_each(bank_with(*WITH_FIGURES), name, 50)))
    report("Variants a CPU-second", ("format", "no figures", "with figures"), rows)


def papers():
    start = time.perf_counter()
    cpu = cpu_seconds_each(bank_with(*PAPER), "pdf", 300) * 300 * len(PAPER)
    rows = [("pdf", time.perf_counter() - start, cpu)]
    header = ("format", "seconds", "CPU-seconds")
    report(f"300 papers of {len(PAPER)} questions, with keys (target: 20 seconds)", header, rows)


def main():
    moodle()
    every_format()
    papers()
