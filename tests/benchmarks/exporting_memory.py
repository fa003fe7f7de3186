"""Peak memory of a small and a large export, each in a process of its own. It takes minutes."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import report

LMS_FORMATS = ("moodle", "canvas", "qti21", "qti30", "blackboard")
FEW, MANY = 1_000, 100_000
BYTES_IN_A_UNIT = 1 if sys.platform == "darwin" else 1024


def peak_bytes(format, variants):
    with TemporaryDirectory() as folder:
        Path(folder, "lstm.toml").write_text('[[pool]]\ntemplates = ["rnn.lstm-step"]\n')
        words = f"export lstm.toml --format {format} --variants {variants} --seed 0 --out export"
        command = [sys.executable, "-m", "quizgen", *words.split()]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"the {format} export failed"
    return usage.ru_maxrss * BYTES_IN_A_UNIT


def main():
    rows = []
    for format in LMS_FORMATS:
        few, many = peak_bytes(format, FEW), peak_bytes(format, MANY)
        rows.append((format, few / 1e6, many / 1e6, round((many - few) / (MANY - FEW))))
    header = ("format", f"MB at {FEW:,}", f"MB at {MANY:,}", "bytes for each further variant")
    report("Peak memory while exporting LSTM variants", header, rows)
