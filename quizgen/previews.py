"""How typed text is read, to show a student before it is marked."""

from typing import Any, NamedTuple

from quizgen.answers import Key
from quizgen.formula.typed import Refusal


class Preview(NamedTuple):
    mathml: str | None
    latex: str | None
    message: str = ""
    """Why the text is unreadable, if it is."""


def preview(key: Key[Any], text: str) -> Preview:
    """This depends on the key's kind and form alone, so it gives nothing of the answer away."""
    from quizgen.render.mathml import to_mathml

    try:
        latex = key.latex(text)
    except Refusal as refusal:
        return Preview(None, None, str(refusal))
    return Preview(to_mathml(latex), latex)
