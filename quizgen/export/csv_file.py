"""One row for each part of each variant, for a spreadsheet."""

import csv
import re
from pathlib import Path

from quizgen.export.job import Job

NEXT_STEPS = "This file holds every key. Keep it from students."

_HEADER = (
    *("code", "pool", "template", "part", "points", "kind", "text", "figures", "prompt"),
    *("options", "instructions", "answer", "mistakes", "solution"),
)
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-?\d+)?")
# A spreadsheet would read 1/3 as a date.
_FRACTION = re.compile(r"\d+/\d+")


def write(job: Job, path: Path) -> None:
    # Without the byte order mark, Excel guesses the encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_HEADER)
        for pool, (code, variant, points) in job.all_items():
            if variant.attachments:
                job.report.left_out(variant.template, "A CSV file cannot hold the attachment.")
            if variant.figures:
                job.report.changed(variant.template, "The figure is given as its alt text.")
            total = sum(part.weight for part in variant.parts)
            for part in variant.parts:
                row = (
                    *(code, pool.title, variant.template, part.name),
                    *(f"{points * part.weight / total:.10g}", part.key.kind, variant.text),
                    "\n".join(figure.alt for figure in variant.figures),
                    part.prompt,
                    "\n".join(f"{label}: {text}" for label, text in part.options),
                    *(part.key.instructions(), part.answer),
                    "\n".join(f"{m.name}: {m.answer}: {m.feedback}" for m in part.mistakes),
                    variant.solution,
                )
                writer.writerow(map(as_text, row))


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    risky = _FORMULA_START.match(cell) or _FRACTION.fullmatch(cell)
    return f"'{cell}" if risky and not _PLAIN_NUMBER.fullmatch(cell) else cell
