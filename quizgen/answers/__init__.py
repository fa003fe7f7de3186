"""The kinds of key. Each reads a typed answer and judges it."""

from collections.abc import Mapping
from typing import Any

from quizgen.answers.array import MatrixKey, VectorKey
from quizgen.answers.choice import ChoiceKey
from quizgen.answers.conditions import ConditionsKey
from quizgen.answers.direction import DirectionKey
from quizgen.answers.expression import ExpressionKey
from quizgen.answers.key import Key, Verdict
from quizgen.answers.number import IntegerKey, NumberKey
from quizgen.answers.selection import MultiSelectKey, SetKey
from quizgen.answers.sequence import SequenceKey
from quizgen.answers.span import SpanKey
from quizgen.errors import BadKey, quoted, suggest

__all__ = ["KINDS", "Key", "Verdict", "load_key"]

_CLASSES: tuple[type[Key[Any]], ...] = (
    *(IntegerKey, NumberKey, VectorKey, MatrixKey, DirectionKey, ConditionsKey, ExpressionKey),
    *(ChoiceKey, MultiSelectKey, SequenceKey, SetKey, SpanKey),
)
KINDS = {kind.kind: kind for kind in _CLASSES}

_FIELDS = {
    *("kind", "value", "also", "abs", "rel", "exact", "evaluated", "forbid", "given", "partial"),
    *("variables", "positive", "integer", "labels", "entries", "conditions", "or_none"),
    *("features", "targets", "most"),
}


def load_key(data: Mapping[str, Any]) -> Key[Any]:
    """A key from its plain data, as `Key.to_dict` gives it. Raises `BadKey`."""
    kind = str(data.get("kind"))
    if kind not in KINDS:
        raise BadKey(f"{quoted(kind)} is not a kind of key. {suggest(kind, KINDS)}")
    for field in data.keys() - _FIELDS:
        raise BadKey(f"A key has no field {quoted(field)}. {suggest(str(field), sorted(_FIELDS))}")
    try:
        return KINDS[kind].load(data)
    except KeyError as error:
        raise BadKey(f"This {kind} key has no {error.args[0]!r}.") from None
    except (ValueError, TypeError) as error:
        raise BadKey(f"This {kind} key is faulty: {error}") from None
