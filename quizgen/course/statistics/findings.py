"""What statistics say, as plain data. REST gives it as it stands. Shares are from 0 to 1."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass
class Example:
    sitting: str
    variant: str
    number: int
    answer: str
    key: str


@dataclass
class Mistake:
    name: str
    feedback: str
    count: int
    example: Example | None = None
    could: int | None = None
    """Of those who answered the part, how many had numbers that allow it."""


@dataclass
class WrongAnswer:
    description: str
    count: int
    out_of: int
    answer: str | None
    """Text for a regrade to accept, where one answer means the same on every paper."""
    example: Example


@dataclass
class Option:
    """One of several to tick."""

    label: str
    text: str
    offered: int = 0
    misjudged: int = 0


@dataclass
class Part:
    name: str
    prompt: str
    count: int = 0
    """Those who had it, and answered any part of the question."""
    mean: float = 0.0
    right: int = 0
    partly_right: int = 0
    incorrect: int = 0
    blank: int = 0
    unreadable: int = 0
    unnamed: int = 0
    mistakes: list[Mistake] = field(default_factory=list)
    wrong_answers: list[WrongAnswer] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)

    @property
    def answered(self) -> int:
        return self.right + self.partly_right + self.incorrect


@dataclass
class Flag:
    kind: Literal["same-wrong-answer", "few-right", "negative-discrimination", "harder"]
    message: str
    part: str | None = None
    mistake: str | None = None
    answer: str | None = None
    option: str | None = None


@dataclass
class Template:
    template: str
    title: str
    pool: int
    pool_title: str
    count: int
    is_void: bool
    void_parts: list[str]
    skipped: int = 0
    difficulty: float | None = None
    difficulty_error: float | None = None
    discrimination: float | None = None
    gap: float | None = None
    gap_error: float | None = None
    examined: int = 0
    """How many of its papers were read, for wrong answers, options and `could`."""
    parts: list[Part] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)

    @property
    def to_even(self) -> int:
        """The percentage of its lost marks that would close the gap to the rest of its pool."""
        lost = 1 - (self.difficulty or 0)
        return min(round(100 * (self.gap or 0) / lost), 99) if lost else 0

    @property
    def is_suspect(self) -> bool:
        """Whether its key is in doubt."""
        return any(flag.kind != "harder" for flag in self.flags)


@dataclass
class Band:
    """Marks from `low` up to, and in the last band including, `high`."""

    low: float
    high: float
    count: int


@dataclass
class Marks:
    mean: float
    deviation: float | None
    lowest: float
    lower_quartile: float
    median: float
    upper_quartile: float
    highest: float
    reliability: float | None
    bands: list[Band]


@dataclass
class Statistics:
    students: int
    unfinished: int
    out_of: float
    marks: Marks | None
    templates: list[Template]
    summary: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
