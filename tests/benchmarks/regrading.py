"""Regrading one question of a 20-question exam, for a big class and for ten times that."""

import time
from contextlib import contextmanager
from unittest.mock import patch

from quizgen.course.assessing import settling
from quizgen.course.review import choices, regrading
from quizgen.course.review.remedies import Remedy
from quizgen.store import assessments
from tests.benchmarks.big_class import SIZES, big_class
from tests.benchmarks.timing import parse_expr_cost, report


def main():
    for students in SIZES:
        with big_class(students) as (room, exam):
            rows = [_timed(room, exam.id, remedy) for remedy in _remedies(room, exam)]
        header = ["remedy", "variants", "marks moved", "preview s", "apply s", "locked s"]
        report(f"Regrading, {students:,} students", [*header, "apply ÷ parse_expr, each"], rows)


def _remedies(room, exam):
    """For the commonest template with a number in it. Its stored solutions are spoilt first."""
    counts = dict(room.database.read("SELECT template, COUNT(*) FROM questions GROUP BY template"))
    template, part = max(
        (
            (variant.template, part)
            for _, variant in choices.questions(room.database, exam)
            for part in variant.parts
            if part.key.kind in ("integer", "number") and part.mistakes
        ),
        key=lambda found: counts[found[0]],
    )
    room.database.write(
        """UPDATE variants SET content = REPLACE(content, '"solution":"', '"solution":"Wrong. ')
        WHERE template = :template""",
        template=template,
    )
    return [
        Remedy("recompute", template),
        Remedy("accept", template, part.name, mistake=part.mistakes[0].name, percent=50),
        Remedy("tolerance", template, part.name, rel="50%"),
        Remedy("void", template),
    ]


def _timed(room, exam_id, remedy):
    """Wall time, since a commit waits for the disk."""
    exam, changing, locked = assessments.get(room.database, exam_id), settling.changing, []

    @contextmanager
    def timing(*arguments):
        locked.append(time.perf_counter())
        with changing(*arguments) as current:
            yield current

    began = time.perf_counter()
    seen = regrading.preview(room.site, room.instructor, exam, remedy)
    previewed, decision = time.perf_counter(), regrading.Decision("Timing.", seen.fingerprint)
    with patch.object(settling, "changing", timing):
        assert regrading.apply(room.site, room.instructor, exam, remedy, decision)
    ended, count = time.perf_counter(), len(seen.rejudged)
    seconds = [previewed - began, ended - previewed, ended - locked[0]]
    return [
        remedy.kind,
        count,
        len(seen.changes),
        *seconds,
        seconds[1] * 1e6 / count / parse_expr_cost(),
    ]
