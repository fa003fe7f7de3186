"""Random draws whose every bit is fixed by a seed, on any platform and any version of Python."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import TypeVar

T = TypeVar("T")

_BLOCK_BYTES = 64
# Spare bits keep the bias of a draw below one part in 2^64.
_SPARE_BITS = 64


class Stream:
    __slots__ = ("_blocks", "_name", "_pool", "_range")

    def __init__(self, name: str) -> None:
        self._name = name
        self._blocks = 0
        self._pool, self._range = 0, 1

    def below(self, count: int) -> int:
        """One of 0, 1, ..., count - 1."""
        if count < 1:
            raise ValueError("there is nothing to draw from")
        while self._range < count << _SPARE_BITS:
            block = shake_128(f"{self._name} {self._blocks}".encode()).digest(_BLOCK_BYTES)
            self._blocks += 1
            self._pool = self._pool << 8 * _BLOCK_BYTES | int.from_bytes(block)
            self._range <<= 8 * _BLOCK_BYTES
        self._pool, drawn = divmod(self._pool, count)
        self._range //= count
        return drawn

    def between(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """`count` different items, in random order."""
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
