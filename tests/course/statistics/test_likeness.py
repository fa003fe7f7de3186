"""Which wrong answers belong together."""

import pytest

from quizgen import load_key
from quizgen.course.statistics.likeness import traits
from quizgen.variant import Option, Part

NUMBER = {"kind": "number", "value": "0.42", "rel": "0.002"}
INTEGER = {"kind": "integer", "value": "32"}
VECTOR = {"kind": "vector", "value": [1, 2, 4]}
SLOPE = {"kind": "expression", "value": "2*w", "variables": ["w"]}
ORDER = {"kind": "sequence", "value": [*"SAG"], "labels": "SAGB"}
NODES = {"kind": "set", "value": [*"SA"], "labels": "SAGB"}


def of(key, typed, options=()):
    return traits(Part("x", "", load_key(key), options=options), typed)


@pytest.mark.parametrize(
    ("key", "typed", "described"),
    [
        (NUMBER, "-0.42", ["The key with its sign changed"]),
        (NUMBER, "42", ["100 times the key"]),
        (NUMBER, "21/25", ["Twice the key"]),
        (NUMBER, "0.58", ["One minus the key"]),
        (NUMBER, "0.2911", ["The key times ln 2, as nats are to bits"]),
        (NUMBER, "0.422", ["Just outside the tolerance"]),
        (NUMBER, "0.77", []),
        (NUMBER, "0", []),
        (NUMBER, "1e400", []),
        (NUMBER, "exp(900)", []),
        (NUMBER, "what?", []),
        (INTEGER, "31", ["One less than the key"]),
        (INTEGER, "35", ["3 more than the key"]),
        (VECTOR, "2, 4, 8", ["Twice the key"]),
        (VECTOR, "1, 3, 4", ["Right but for entry 2"]),
        (VECTOR, "4, 2, 1", ["The right numbers in another order"]),
        (SLOPE, "w", ["Half the key"]),
        (SLOPE, "sqrt(-w)+w^3", []),
        (ORDER, "S A", ["Right, but stops too soon"]),
        (ORDER, "S G A", ["The right items in another order"]),
        (NODES, "S", ["Leaves some out, and adds nothing"]),
    ],
)
def test_relations_to_the_key(key, typed, described):
    assert [each.description for each in of(key, typed)[1:]] == described


@pytest.mark.parametrize(
    ("key", "alike", "other"),
    [
        (NUMBER, ["1/3", "0.333", "0,3333", "33.33%"], "0.34"),
        (INTEGER, ["1216", "1,216", "16*76"], "1217"),
        (SLOPE, ["w*(w+1)", "w^2 + w"], "w^2"),
        (NODES, ["G, B", "{b g}"], "G"),
    ],
)
def test_equal_values_however_typed(key, alike, other):
    (identity,) = {of(key, typed)[0].identity for typed in alike}
    assert identity != of(key, other)[0].identity


def test_ticks_are_told_by_their_words():
    options = tuple(Option(label, f"Node *{label}*") for label in "SAGB")
    (trait,) = of(NODES | {"kind": "multi-select"}, "S, G", options)
    assert trait.description == "Ticked “Node G”; left out “Node A”"
