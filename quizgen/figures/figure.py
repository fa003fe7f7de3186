"""What a variant stores of a figure."""

from typing import Any, NamedTuple


class Figure(NamedTuple):
    """`data` survives JSON unchanged, and `alt` says in plain text all that the picture shows."""

    kind: str
    alt: str
    data: dict[str, Any]
