"""Options and answers as one line of plain text, for where no markup can go."""

from contextlib import suppress
from functools import lru_cache

from quizgen.answers.labels import LabelKey
from quizgen.formula.typed import Refusal
from quizgen.render.terminal import to_inline_text
from quizgen.variant import Part

_UNWRAPPED = 10_000


@lru_cache(maxsize=4096)
def one_line(markdown: str) -> str:
    """A whole class meets the same few."""
    return " ".join(to_inline_text(markdown, _UNWRAPPED).split())


def in_words(part: Part, answer: str) -> str:
    """With each option's words in place of its label."""
    if answer.strip() and part.options and isinstance(part.key, LabelKey):
        texts = {label: one_line(text) for label, text in part.options}
        with suppress(Refusal):
            return "; ".join(texts.get(n, n) for n in part.key.read_labels(answer)) or "None"
    return answer
