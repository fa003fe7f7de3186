"""Blackboard's upload files: tab-separated text with a question on each line, for each pool."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, count, islice
from pathlib import Path

from quizgen.banks.bank import Pool
from quizgen.banks.dealing import Item
from quizgen.errors import ExportError
from quizgen.export.fields import NumberField, TicksField
from quizgen.export.job import Job
from quizgen.export.one_line import inline_one_line, one_line
from quizgen.export.standalone import CONTEXT, Question, file_name, numeral, stand_alone
from quizgen.render.markdown import printable

NEXT_STEPS = """\
1. Open README.md in the folder. It lists each pool's files, questions to draw and points.
2. Make a question pool (in Ultra, a test that stays hidden) for each, and choose Upload Questions.
3. In your test, add a random block (in Ultra, a question pool) for each, with those numbers.
4. Preview the test: this format has not been tried in Blackboard itself."""

MOST_ROWS = 250
"""In one file, as Blackboard advises for Ultra."""
_MOST_OPTIONS = 100
_ATTACHMENTS = "attachments"
# What Blackboard might take for HTML, LaTeX or a quoted cell. An unseen word joiner breaks it up.
_MARKUP = re.compile(r'(?<=<)(?=[A-Za-z/!?])|(?<=&)(?=[\w#])|(?<=\$)(?=\$)|(?<=\\)(?=[(\[])|^(?=")')
_WORD_JOINER = "\u2060"


def write(job: Job, path: Path) -> None:
    job.report.changed("", "Text is one plain line, with maths in Unicode and tables row by row.")
    job.report.changed("", "The files hold no points. README.md gives those to set for each pool.")
    job.report.left_out("", "Blackboard's upload files hold no feedback or solutions.")
    pools = [_PoolWriter(job, pool, path).write() for pool in job.bank.pools]
    if not any(pools):
        raise ExportError("Blackboard can grade nothing in this bank.")
    guide = [
        f"# {_squeezed(job.bank.title)}",
        job.bank.instructions and f"Instructions for students:\n\n{job.bank.instructions}",
        "Upload each pool's files into a Blackboard pool of its own, and draw from it at random. "
        "The files hold the keys, so keep them from students.",
        *pools,
        (path / _ATTACHMENTS).exists()
        and f"Give students the files in `{_ATTACHMENTS}`. Questions name the one that they need.",
    ]
    text = "\n\n".join(paragraph for paragraph in guide if paragraph)
    (path / "README.md").write_text(f"{text}\n", encoding="utf-8", newline="\n")


class _PoolWriter:
    def __init__(self, job: Job, pool: Pool, folder: Path) -> None:
        self._job = job
        self._pool = pool
        self._folder = folder
        self._variants = self._parts = 0

    def write(self) -> str:
        """Writes the pool's files, and gives its section of the guide."""
        pool, rows = self._pool, self._rows()
        names: list[str] = []
        size = 0
        while batch := list(islice(rows, MOST_ROWS)):
            names.append(f"pool-{pool.number:02}-{len(names) + 1}.txt")
            (self._folder / names[-1]).write_bytes("".join(batch).encode())
            size += len(batch)
        if not size:
            why = "With nothing to grade, its points are not in the test."
            self._job.report.left_out(f"pool {pool.number}", why)
            return ""
        worth = Decimal(str(pool.points)) * pool.pick
        drawn = _even_count(worth, pool.pick * self._parts / self._variants, size)
        files = " to ".join(f"`{name}`" for name in dict.fromkeys([names[0], names[-1]]))
        return (
            f"## Pool {pool.number}: {_squeezed(pool.title)}\n\n- Upload: {files}\n"
            f"- Questions to draw: {drawn} of {size}\n- Points for each: {numeral(worth / drawn)}"
        )

    def _rows(self) -> Iterator[str]:
        job, pool = self._job, self._pool
        for item in chain.from_iterable(job.items(pool, source) for source in pool.sources):
            steps = stand_alone(item, job.report, whole_sequences=False)
            self._variants += 1
            self._parts += len(steps)
            if len({step.weight for step in steps}) > 1:
                job.report.changed(item.variant.template, "Its parts are all worth the same.")
            stem = self._stem(item)
            for question in chain.from_iterable(step.questions for step in steps):
                kind, *answers = _answers(question)
                if len(answers) > 2 * _MOST_OPTIONS:
                    job.report.left_out(
                        question.where, "It has more options than Blackboard takes."
                    )
                    continue
                yield "\t".join([kind, _cell(f"{stem} {_asking(question)}"), *answers]) + "\r\n"

    def _stem(self, item: Item) -> str:
        variant, report = item.variant, self._job.report
        pieces = [one_line(variant.text)]
        for figure in variant.figures:
            report.changed(variant.template, "Its figure became a description in words.")
            pieces.append(f"[Figure: {figure.alt}]")
        for place, attachment in enumerate(variant.attachments):
            report.changed(variant.template, f"Give students its files, from {_ATTACHMENTS}/.")
            name = f"{item.code}{f'-{place + 1}' * (place > 0)}-{file_name(attachment)}"
            (self._folder / _ATTACHMENTS).mkdir(exist_ok=True)
            (self._folder / _ATTACHMENTS / name).write_bytes(attachment.text.encode())
            pieces.append(f"[For {attachment.name}, use the course file {name}]")
        return " ".join(pieces)


def _even_count(points: Decimal, wanted: float, most: int) -> int:
    """The number of questions nearest to `wanted` that shares out the points exactly."""
    units = next(int(n) for places in count(2) if (n := points.scaleb(places)) == int(n))
    counts = (n for n in range(1, min(most, 2 * int(wanted) + 2) + 1) if units % n == 0)
    return min(counts, key=lambda n: abs(n - wanted))


def _asking(question: Question) -> str:
    pieces = [CONTEXT] if question.earlier else []
    for number, part in enumerate(question.earlier, 1):
        pieces.append(f"({number}) {inline_one_line(part.prompt)}")
        if options := [inline_one_line(option.text) for option in part.options]:
            pieces.append(f"(Options: {' • '.join(options)})")
    pieces += ["QUESTION:", inline_one_line(question.prompt), inline_one_line(question.task)]
    return " ".join([*pieces, question.instructions, f"[Code {question.item.code}]"])


def _answers(question: Question) -> list[str]:
    """The row's type, and the cells that follow its text."""
    (field,) = question.cells
    assert not isinstance(field, str)
    if isinstance(field, NumberField):
        return ["NUM", numeral(field.value), numeral(field.margin)]
    cells = ["MA" if isinstance(field, TicksField) else "MC"]
    for option in field.options:
        cells += [_cell(inline_one_line(option.text)), "correct" if option.right else "incorrect"]
    return cells


def _cell(text: str) -> str:
    return _MARKUP.sub(_WORD_JOINER, _squeezed(text))


def _squeezed(text: str) -> str:
    return " ".join(printable(text).split())
