"""Typed text before it is parsed: its size, and the wrapping that people put around an answer."""

import re
from typing import NamedTuple

from quizgen.errors import QuizgenError, quoted
from quizgen.formula.spelling import DOTS, LOOK_ALIKES

MAX_LENGTH = 2000


class Refusal(QuizgenError, ValueError):
    """Typed text is unreadable or ambiguous. The message says why, to the student."""


class Typed(NamedTuple):
    """A stretch of what was typed. Places count from the start of the whole."""

    text: str
    start: int
    end: int

    @property
    def content(self) -> str:
        return self.text[self.start : self.end]

    def within(self, start: int, end: int) -> "Typed":
        """The stretch between these places, less the space around it."""
        inner = self.text[start:end]
        start += len(inner) - len(inner.lstrip())
        return Typed(self.text, start, start + len(inner.strip()))

    def refusal(self, start: int, end: int, problem: str) -> Refusal:
        return Refusal(f"{quoted(self.text[start:end])} at character {start + 1} {problem}")

    def ambiguity(self, start: int, end: int, one: str, other: str) -> Refusal:
        readings = f"{quoted(one)} or {quoted(other)}"
        return self.refusal(start, end, f"could mean {readings}. Type the one that you mean.")


_MAY_BE_WRAPPED = re.compile(r"""[=:≈~$`"'\\;]|[A-Za-z]{2}|[.,*]\Z""")
_WORD = (
    r"(?!(?:or|not|\\approx)\b)(?:[^\W\d]|[\\∂∇])"
    r"(?:[\w\\{}^'∂∇/\u0300-\u036f]|(?<=[a-z])-(?=[a-z]{3}))*+"
)
_LABEL = rf"(?:{_WORD}\*?(?:\([^()]*+\)|\[[^][]*+\])? *+){{1,5}}+"
_OPENING = re.compile(
    rf"(?:{_LABEL}|\|+\w+\|+ *)?(?:[:=]?=|≈|~=?|\\approx(?![a-z]))(?![=>])"
    rf"|{_LABEL}:|(?:about|approx(?:imately|\.)?|roughly) ",
    re.IGNORECASE,
)
_WRAPPING = re.compile(
    r"\$\$?([^$]*+)\$\$?|\\\((.*)\\\)|\\\[(.*)\\\]|`++([^`]*+)`++"
    r"""|"([^"]*+)"|'([^']*+)'|\*\*([^*]++)\*\*"""
    r"|\\boxed\{(.*)\}|\\(?:text|textbf|mathbf)\{([-\d., ]++)\}"
    # A plain int(2.5) is left alone, since it is not 2.5.
    r"|(?:(?:np|numpy|torch|jnp|tf)\.)?"
    r"(?:[Aa]rray|[Mm]atrix|[Tt]ensor|Decimal|float\d*|int\d+|str_|deque|frozenset)"
    r"\(((?:(?!,\s*+[a-z_]+=).)*?)"
    r"(?:,\s*+(?:dtype|grad_fn|requires_grad|device|shape)=(?:[^()]|\([\d, ]*+\))*+)?\)",
    re.DOTALL,
)
# A full stop is left alone where it may be a decimal point or the end of "...".
_CLOSING = re.compile(r"(?:[;,]|(?<![.\d])\.|(?<=\.\d)\.|(?<=\.\d\d)\.|(?<=\d{3})\.)\Z")
# Some write a decimal point at mid-height. It cannot be one in 1.5·2, 2·3·4 or 3·10^8.
_TIMES_TEN = r"10(?:\^|\*\*|[⁺⁻⁰¹²³⁴-⁹])"
_RAISED_POINT = re.compile(
    rf"(?<![\w.{DOTS}])(\d++)[{DOTS}](?!{_TIMES_TEN})(\d++)(?!\.\d|[{DOTS}](?!{_TIMES_TEN})\d)"
)
_MOST_WRAPPINGS = 6


def tidy(text: str) -> Typed:
    """Text of a size that can be read, with plain characters for their look-alikes."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"This is {len(text):,} characters long, and the limit is {MAX_LENGTH:,}.")
    if not text.isascii():
        if found := _RAISED_POINT.search(text):
            readings = (mark.join(found.groups()) for mark in ".*")
            raise Typed(text, 0, len(text)).ambiguity(*found.span(), *readings)
        text = text.translate(LOOK_ALIKES)
    typed = Typed(text, 0, len(text))
    return typed if text == text.strip() else typed.within(0, len(text))


def unwrap(text: str) -> Typed:
    """What is left without `x =`, `≈`, `$...$`, `array(...)` and the like."""
    typed = peel(tidy(text), may_be_labelled=True)
    if typed.start == typed.end:
        raise Refusal("There is no answer here.")
    return typed


def peel(typed: Typed, may_be_labelled: bool) -> Typed:
    if not _MAY_BE_WRAPPED.search(*typed):
        return typed
    for _ in range(_MOST_WRAPPINGS):
        text, start, end = typed
        if found := _CLOSING.search(text, max(start, end - 1), end):
            typed = typed.within(start, found.start())
        elif found := _WRAPPING.fullmatch(text, start, end):
            typed = typed.within(*found.span(found.lastindex or 0))
        elif (found := _OPENING.match(text, start, end)) and (
            may_be_labelled or "=" not in found[0]
        ):
            may_be_labelled &= "=" not in found[0]
            typed = typed.within(found.end(), end)
        else:
            break
    return typed
