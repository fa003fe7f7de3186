"""Drawing a bank's variants and papers. One seed fixes them all, and each gets a code."""

from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import blake2b
from itertools import cycle, islice
from typing import NamedTuple

from quizgen.authoring.stream import Stream
from quizgen.banks.bank import Bank, Fixed, Pool, Source
from quizgen.variant import Variant

# Crockford's: no I, L, O or U, which are misread.
CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_PAIRS = [first + second for first in CODE_ALPHABET for second in CODE_ALPHABET]

# With n variants in all, 10n draws miss the last of them about once in 20,000 times.
_PATIENCE, _LEAST_PATIENCE = 10, 200


class Item(NamedTuple):
    code: str
    variant: Variant
    points: float


class Paper(NamedTuple):
    number: int
    code: str
    items: tuple[Item, ...]


class Dealer:
    """`ran_out(source, count)` is called when a source has given all its distinct variants."""

    def __init__(
        self, bank: Bank, seed: int, ran_out: Callable[[Source, int], None] = lambda *_: None
    ) -> None:
        self._bank = bank
        self._seed = seed
        self._ran_out = ran_out
        self._hash = blake2b(digest_size=5, key=blake2b(str(seed).encode()).digest())

    def distinct(self, pool: Pool, source: Source) -> Iterator[Item]:
        """As many different variants as there are."""
        stream = self._stream(pool, source)
        seen: set[int] = set()
        repeats = 0
        while repeats < max(_PATIENCE * len(seen), _LEAST_PATIENCE):
            variant = source.draw(stream)
            parameters = repr(variant.parameters)
            mark = int.from_bytes(blake2b(parameters.encode(), digest_size=7).digest())
            if mark in seen:
                repeats += 1
                continue
            seen.add(mark)
            repeats = 0
            yield self._item(pool, variant, parameters)
            if isinstance(source, Fixed):
                return
        self._ran_out(source, len(seen))

    def papers(self) -> Iterator[Paper]:
        """Without end. Each pool's templates take turns, and repeat a variant only if they must."""
        hands = [self._hands(pool) for pool in self._bank.pools]
        for number, drawn in enumerate(zip(*hands, strict=True), 1):
            items = tuple(item for hand in drawn for item in hand)
            yield Paper(number, self._code(f"{number} {[item.code for item in items]}"), items)

    def _hands(self, pool: Pool) -> Iterator[list[Item]]:
        stream = Stream(f"papers {self._seed} {pool.number}")
        supplies = [self._endless(pool, source) for source in pool.sources]
        uses = Counter[int]()
        while True:
            turns = sorted(stream.shuffled(range(len(supplies))), key=uses.__getitem__)
            chosen = sorted(islice(cycle(turns), pool.pick))
            uses.update(chosen)
            yield [next(supplies[place]) for place in chosen]

    def _endless(self, pool: Pool, source: Source) -> Iterator[Item]:
        if isinstance(source, Fixed):
            stream = self._stream(pool, source)
            while True:
                yield self._item(pool, source.draw(stream), "")
        yield from cycle(self.distinct(pool, source))

    def _stream(self, pool: Pool, source: Source) -> Stream:
        return Stream(f"bank {self._seed} {pool.number} {source.id}")

    def _item(self, pool: Pool, variant: Variant, parameters: str) -> Item:
        # From the question itself, so that a code never leads to one that has since been edited.
        keys = [
            (part.prompt, part.key.dump(part.key.value), part.options) for part in variant.parts
        ]
        code = self._code(f"{pool.number} {variant.template} {parameters} {variant.text} {keys}")
        return Item(code, variant, pool.points)

    def _code(self, text: str) -> str:
        digest = self._hash.copy()
        digest.update(text.encode())
        bits = int.from_bytes(digest.digest())
        a, b, c, d = (_PAIRS[bits >> shift & 1023] for shift in (0, 10, 20, 30))
        return f"{a}{b}-{c}{d}"
