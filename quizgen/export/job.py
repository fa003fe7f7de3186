"""What a format is given: the bank's variants or papers, and a report to write in."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from quizgen.banks.bank import Bank, Fixed, Pool, Source
from quizgen.banks.dealing import Dealer, Item, Paper
from quizgen.wording import counted

Progress = Callable[[float], None]
"""Is told how much of the work is done, from 0 to 1."""


PAPER_SIZES = ("a4", "letter")


class Printing(NamedTuple):
    paper: str = PAPER_SIZES[0]
    fonts: tuple[Path, ...] = ()
    """Folders of extra fonts, for scripts that the built-in ones lack."""


class Report:
    """What an export had to change or leave out. Each thing is said once, with where it applies."""

    def __init__(self) -> None:
        self.notes: dict[str, dict[str, None]] = {}
        self.omissions: dict[str, dict[str, None]] = {}
        self.variants = 0

    def changed(self, where: str, what: str) -> None:
        """`where` is a template's id, or `id: part`, or "" for the whole export."""
        self.notes.setdefault(what, {})[where] = None

    def left_out(self, where: str, why: str) -> None:
        self.omissions.setdefault(why, {})[where] = None

    def to_dict(self) -> dict[str, dict[str, list[str]]]:
        sections = {"left_out": self.omissions, "changed": self.notes}
        return {
            name: {what: list(filter(None, places)) for what, places in section.items()}
            for name, section in sections.items()
        }


class Job:
    """Variants are drawn as a format asks for them, so that none has to be kept."""

    def __init__(
        self, bank: Bank, count: int, seed: int, printing: Printing, progress: Progress
    ) -> None:
        self.bank = bank
        self.count = count
        """Variants of each template, or papers."""
        self.seed = seed
        """Only for files that students never get."""
        self.printing = printing
        self.report = Report()
        self._dealer = Dealer(bank, seed, self._ran_out)
        self._progress = progress
        sources = (each for pool in bank.pools for each in pool.sources)
        self._expected = sum(1 if isinstance(each, Fixed) else count for each in sources)

    def items(self, pool: Pool, source: Source) -> Iterator[Item]:
        """`count` different variants, or as many as there are. Ask once for each source."""
        for item in islice(self._dealer.distinct(pool, source), self.count):
            yield item
            self.report.variants += 1
            if self.report.variants % 64 == 0:
                self._progress(self.report.variants / self._expected)

    def all_items(self) -> Iterator[tuple[Pool, Item]]:
        for pool in self.bank.pools:
            for source in pool.sources:
                yield from ((pool, item) for item in self.items(pool, source))

    def papers(self) -> Iterator[Paper]:
        for paper in islice(self._dealer.papers(), self.count):
            yield paper
            self.report.variants += len(paper.items)
            self._progress(paper.number / self.count)

    def _ran_out(self, source: Source, count: int) -> None:
        only = f"Only {counted(count, 'distinct variant')} could be found"
        self.report.changed(source.id, f"{only}, which is fewer than were asked for.")
