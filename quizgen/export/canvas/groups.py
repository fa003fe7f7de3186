"""A pool as question groups. Canvas draws from each on its own, and sets points by the group.

So a pool has fixed slots, each a group, whose points sum to the pool's. A slot holds one part of
every variant or, where templates are mixed, the parts at about the same place in each.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from hashlib import blake2b
from itertools import accumulate, chain, pairwise
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from quizgen.banks.bank import Pool, Source
from quizgen.export.canvas.items import POINTS, ItemWriter, name
from quizgen.export.job import Job
from quizgen.export.package import Package, Spool
from quizgen.export.standalone import Question, Step, numeral, stand_alone


class _Slot(NamedTuple):
    weight: Fraction
    items: Spool
    size: int


class Groups:
    """Writes the `section` of each group to `xml`."""

    def __init__(self, job: Job, package: Package, items: ItemWriter) -> None:
        self.xml = package.spool()
        self.points = Decimal(0)
        self._job = job
        self._package = package
        self._items = items
        self._spools: list[Spool] = []
        self._count = 0

    def add(self, pool: Pool) -> None:
        each, rest = divmod(pool.pick, len(pool.sources))
        if rest:
            self._add(pool, pool.sources, pool.pick, pool.title)
            return
        # Everyone gets every template, so each can have slots of its own.
        for source in pool.sources:
            self._add(pool, [source], each, source.title if len(pool.sources) > 1 else pool.title)

    def _add(self, pool: Pool, sources: Sequence[Source], pick: int, title: str) -> None:
        report, where = self._job.report, f"pool {pool.number}"
        slots = [slot for slot in self._fill(pool, sources, pick) if slot.size]
        if not slots:
            report.left_out(where, "With nothing to grade, its points are not in the quiz.")
            return
        shares = split_points(Decimal(str(pool.points)), [slot.weight for slot in slots])
        for place, (slot, share) in enumerate(zip(slots, shares, strict=True), 1):
            # A divisor, so that the points stay exact.
            drawn = max(n for n in range(1, min(pick, slot.size) + 1) if pick % n == 0)
            if drawn < pick:
                report.changed(where, "With too few variants, it asks less for the same points.")
            of_many = f" ({place} of {len(slots)})" * (len(slots) > 1)
            self._section(f"{pool.number}. {title}{of_many}", drawn, share * (pick // drawn), slot)

    def _fill(self, pool: Pool, sources: Sequence[Source], pick: int) -> list[_Slot]:
        report, where = self._job.report, f"pool {pool.number}"
        supplies = [self._variants(pool, source) for source in sources]
        firsts = [steps for supply in supplies if (steps := next(supply, None))]
        if not firsts:
            return []
        weights = _slot_weights([_shares(steps) for steps in firsts])
        count = len(weights)
        self._spools += [self._package.spool() for _ in range(count - len(self._spools))]
        sizes = [0] * count
        seen: set[bytes] = set()
        if len(sources) > 1:
            report.changed(where, "Its templates are mixed, and each question is equally likely.")
        for turn, steps in enumerate(chain(firsts, *supplies)):
            if _shares(steps) != weights:
                report.changed(where, "Its parts vary, so their weights are not kept.")
            for place, step in enumerate(steps):
                # A part that spans several slots gives each of its variants to just one of them.
                slot = (place * count + turn % count) // len(steps)
                for question in step.questions:
                    if pick > 1 or len(steps) != count:
                        if (look := _look(question)) in seen:
                            report.changed(question.where, "Repeats of a question were dropped.")
                            continue
                        seen.add(look)
                    if xml := self._items.xml(question):
                        self._spools[slot].write(xml)
                        sizes[slot] += 1
        return list(map(_Slot, weights, self._spools, sizes))

    def _variants(self, pool: Pool, source: Source) -> Iterator[list[Step]]:
        for item in self._job.items(pool, source):
            if steps := stand_alone(item, self._job.report, whole_sequences=True):
                yield steps

    def _section(self, title: str, pick: int, points: Decimal, slot: _Slot) -> None:
        self._count += 1
        self.points += pick * points
        self.xml.write(
            f'<section ident="group{self._count}" title={quoteattr(name(title))}>'
            f"<selection_ordering><selection><selection_number>{pick}</selection_number>"
            f"<selection_extension><points_per_item>{numeral(points)}</points_per_item>"
            "</selection_extension></selection></selection_ordering>\n"
        )
        for chunk in slot.items.drain():
            self.xml.write(chunk.replace(POINTS, numeral(points)))
        self.xml.write("</section>\n")


def split_points(points: Decimal, weights: Sequence[Fraction]) -> list[Decimal]:
    """Shares that sum to the points exactly: in hundredths, unless that would leave one at 0."""
    places = max(2, -int(points.normalize().as_tuple().exponent))
    exact = [Fraction(points) * weight / sum(weights) for weight in weights]
    while min(exact) * 10**places < 1:
        places += 1
    edges = [int(edge * 10**places + Fraction(1, 2)) for edge in accumulate(exact, initial=0)]
    return [Decimal(end - start).scaleb(-places) for start, end in pairwise(edges)]


def _shares(steps: Sequence[Step]) -> list[Fraction]:
    weights = [Fraction(step.weight) for step in steps]
    whole = sum(weights)
    return [weight / whole for weight in weights]


def _slot_weights(shares: Sequence[list[Fraction]]) -> list[Fraction]:
    """The templates' own if they agree, and otherwise equal ones, as many as they average."""
    if all(each == shares[0] for each in shares):
        return shares[0]
    count = round(sum(map(len, shares)) / len(shares))
    return [Fraction(1, count)] * count


def _look(question: Question) -> bytes:
    """The same for two variants that differ only in what other parts ask."""
    variant = question.item.variant
    prompts = [part.prompt for part in question.earlier], question.prompt, question.task
    options = sorted(option.text for option in variant.part(question.part).options)
    shown = variant.text, variant.figures, variant.attachments, prompts, options
    return blake2b(repr(shown).encode(), digest_size=8).digest()
