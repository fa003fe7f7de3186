"""What the kinds that are made of labels share: reading a list of them, and their settings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from quizgen.answers.key import Key, Reading
from quizgen.answers.layout import bracket_depths
from quizgen.errors import suggest
from quizgen.formula.spelling import FROM_SUBSCRIPT, LOOK_ALIKES
from quizgen.formula.typed import Refusal, Typed, tidy, unwrap

_NOTHING = re.compile(
    r"none(?: of (?:them|these))?|no solution|nothing|(?:the )?empty(?: set)?|[∅Ø⌀]"
    r"|\\emptyset|\\varnothing|set\(\)|\\?\{\s*+\\?\}|\[\s*+\]|\(\s*+\)",
    re.IGNORECASE,
)
_BETWEEN = r"""[\s,;'"`$&()\[\]{}]|\\[{}, ]|\\(?:left|right|text|mathrm)\b|\.(?!\.)"""
_ARROW = r"-++>?|=*+>|[→⟶⇒➔➜➡↦]|\\(?:to|(?:long)?[Rr]ightarrow)\b"
_SEPARATOR = {False: re.compile(_BETWEEN), True: re.compile(f"{_ARROW}|{_BETWEEN}")}
_JOINING_WORD = re.compile(r"(?<=\s)(?:and|then|(?P<hedge>or|OR))(?=\s)")
_NUMBERING = re.compile(r"\d++[.:]\s")
_LONG_WORD = re.compile(r"[A-Za-z][a-z]{2}")
_ANGLED = re.compile(r"<([^<>]*+)>")
_WORD = re.compile(r"\w++|.", re.DOTALL)


def means_nothing(text: str) -> bool:
    return _NOTHING.fullmatch(text) is not None


@dataclass(frozen=True, kw_only=True, eq=False)
class LabelKey(Key[Reading]):
    labels: tuple[str, ...]
    ordered: ClassVar[bool] = False

    def read_labels(self, text: str) -> list[str]:
        typed = tidy(text)
        # A label may itself look like wrapping: "x=1", or "(0, 1)".
        # The A of "Answer:" is no such label.
        if not self._label_at(typed, typed.start) or (
            self._lengths[0] == 1 and _LONG_WORD.match(*typed)
        ):
            typed = unwrap(text)
        if (angled := _ANGLED.fullmatch(*typed)) and not self._label_at(typed, typed.start):
            typed = typed.within(*angled.span(1))
        if self._folded(typed.content) not in self._spellings and means_nothing(typed.content):
            return []
        bracket_depths(typed)
        text, at, end = typed
        found: list[str] = []
        while at < end:
            word = _JOINING_WORD.match(text, at, end)
            if word and word[0] not in self.labels:
                if word["hedge"]:
                    raise typed.refusal(*word.span(), "offers two answers. Give one.")
                at = word.end()
            elif spelt := self._label_at(typed, at):
                found.append(self._spellings[spelt])
                at += len(spelt)
            elif gap := _SEPARATOR[self.ordered].match(text, at, end) or _NUMBERING.match(
                text, at, end
            ):
                at = gap.end()
            else:
                raise self._unknown(typed, at)
        if not found:
            raise typed.refusal(typed.start, end, f"names nothing. {suggest('', self.labels)}")
        return found

    def _unknown(self, typed: Typed, at: int) -> Refusal:
        word = next(word for word in _WORD.finditer(*typed) if word.end() > at)
        advice = suggest(word[0], self.labels)
        return typed.refusal(*word.span(), f"is not one of the labels. {advice}")

    def _label_at(self, typed: Typed, at: int) -> str | None:
        """The spelling of the longest label that starts here."""
        text, _, end = typed
        for length in self._lengths:
            stop = at + length
            if stop <= end and (spelt := self._folded(text[at:stop])) in self._spellings:
                # Only one-character labels may run together.
                mid_word = stop < end and text[stop - 1 : stop + 1].isalnum()
                if not mid_word or self._lengths[0] == 1:
                    return spelt
        return None

    def _folded(self, text: str) -> str:
        plain = text if text.isascii() else text.translate(FROM_SUBSCRIPT)
        return plain if self._case_matters else plain.lower()

    @cached_property
    def _case_matters(self) -> bool:
        return len({label.lower() for label in self.labels}) < len(self.labels)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        exact = {self._folded(label.translate(LOOK_ALIKES)): label for label in self.labels}
        loose: dict[str, list[str]] = {}
        for spelt, label in exact.items():
            for other in {
                re.sub("[-_]", " ", spelt),
                re.sub("[ _]", "", spelt),
                spelt.replace(",", ", "),
                re.sub(r"(?<=[^\W\d_])(?=\d)", "_", spelt),
                re.sub(r"(?<=[^\W\d_])_?(\d+)\Z|_(\w+)\Z", r"_{\1\2}", spelt),
            }:
                loose.setdefault(other, []).append(label)
        return {spelt: labels[0] for spelt, labels in loose.items() if len(labels) == 1} | exact

    @cached_property
    def _lengths(self) -> list[int]:
        return sorted({len(spelt) for spelt in self._spellings}, reverse=True)

    def write_labels(self, labels: Iterable[str]) -> str:
        return ", ".join(labels) or "{}"

    def form(self) -> dict[str, Any]:
        return super().form() | {"labels": list(self.labels)}

    def settings(self) -> dict[str, Any]:
        return {"labels": list(self.labels)}

    def check_labels(self, used: Iterable[str]) -> None:
        _check_spelling(self.labels)
        self.check_used(used)

    def check_used(self, used: Iterable[str]) -> None:
        if stray := set(used).difference(self.labels):
            raise ValueError(f"{', '.join(sorted(map(str, stray)))} must be among the labels")


@lru_cache(maxsize=1024)
def _check_spelling(labels: tuple[str, ...]) -> None:
    if not all(isinstance(label, str) and label and label == label.strip() for label in labels):
        raise ValueError("each label must be text, with no space at either end")
    if len(set(labels)) < len(labels):
        raise ValueError("the labels must all differ")


def label_latex(label: str) -> str:
    escaped = re.sub(r"[{}$%&#_]", r"\\\g<0>", label.replace("\\", "∖"))
    return rf"\text{{{escaped.replace('^', 'ˆ').replace('~', '∼')}}}"
