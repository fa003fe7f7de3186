"""One paper, numbered and worded for print."""

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from quizgen.banks.dealing import Item
from quizgen.export.job import Job
from quizgen.export.paper.scheme import Scheme, scheme_for
from quizgen.export.paper.spaces import Space, instructions_for, space_for
from quizgen.render.figures import to_svg
from quizgen.wording import counted

NEXT_STEPS = """\
1. Print papers.{0} at full size. Double-sided, each paper starts on a new sheet.
2. If there is a folder named files, give students its files: their papers name them.
3. Mark from keys.{0}, by the number or code at the foot of each page. Keep it from students."""

_FILES = "files"
_LARGEST_DENOMINATOR = 20


class Task(NamedTuple):
    label: str
    """Such as 3(a). It and `points` are empty for a question's only part."""
    points: str
    prompt: str
    instructions: str
    space: Space
    scheme: Scheme
    """For the key alone."""


class Question(NamedTuple):
    number: int
    title: str
    """Plain text."""
    code: str
    points: str
    text: str
    figures: tuple[str, ...]
    """SVG."""
    files: tuple[str, ...]
    """A sentence for each attachment."""
    tasks: tuple[Task, ...]
    solution: str
    """For the key alone."""


class Booklet(NamedTuple):
    title: str
    """Plain text, as is `name`."""
    name: str
    """Its number and code."""
    summary: str
    instructions: str
    questions: tuple[Question, ...]
    fields: tuple[str, ...] = ("Name", "Student number")

    @property
    def key_name(self) -> str:
        return f"Key to {self.name[0].lower()}{self.name[1:]}"


def booklets(job: Job, folder: Path) -> Iterator[Booklet]:
    """Each paper in turn. Its attachments are written into `folder` on the way."""
    bank = job.bank
    for paper in job.papers():
        count = len(paper.items)
        yield Booklet(
            bank.title,
            f"Paper {paper.number} · {paper.code}",
            f"{counted(count, 'question')}, {_points(bank.points)} in all",
            bank.instructions,
            tuple(_question(n, item, folder) for n, item in enumerate(paper.items, 1)),
        )


def _question(number: int, item: Item, folder: Path) -> Question:
    variant, parts = item.variant, item.variant.parts
    several, weight = len(parts) > 1, sum(part.weight for part in parts)
    labels = {part.name: f"{number}{_label(place)}" * several for place, part in enumerate(parts)}
    tasks = (
        Task(
            labels[part.name],
            _points(item.points * part.weight / weight) * several,
            part.prompt,
            instructions_for(part),
            space_for(part),
            scheme_for(part, labels),
        )
        for part in parts
    )
    return Question(
        number,
        variant.title,
        item.code,
        _points(item.points),
        variant.text,
        tuple(map(to_svg, variant.figures)),
        tuple(_write_attachments(item, folder / _FILES)),
        tuple(tasks),
        variant.solution,
    )


def _label(place: int) -> str:
    laps, letter = divmod(place, len(ascii_lowercase))
    return f"({ascii_lowercase[letter] * (laps + 1)})"


def _points(points: float) -> str:
    """Thirds stay thirds, so that the parts add up to the whole."""
    exact = Fraction(points).limit_denominator(_LARGEST_DENOMINATOR)
    if 100 % exact.denominator and abs(exact - points) < 1e-9:
        whole, rest = divmod(exact.numerator, exact.denominator)
        return rf"${whole or ''}\frac{{{rest}}}{{{exact.denominator}}}$ point{'s' * bool(whole)}"
    amount = f"{round(points, 3):g}"
    return f"{amount} point{'s' * (amount != '1')}"


def _write_attachments(item: Item, folder: Path) -> Iterator[str]:
    for attachment in item.variant.attachments:
        plain = re.sub(r"[^\w.-]", "_", attachment.name)
        folder.mkdir(exist_ok=True)
        (folder / f"{item.code}-{plain}").write_bytes(attachment.text.encode())
        quoted = attachment.name.replace("`", "'")
        yield f"Your copy of `{quoted}` is the file `{item.code}-{plain}`."
