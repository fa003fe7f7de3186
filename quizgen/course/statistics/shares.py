"""How many students it takes to tell, and what a count of them shows."""

import math

FEW = 10
"""With fewer students than this, nothing is inferred."""
ENOUGH_FOR_CORRELATION = 20
MOST_ALIKE = 0.7
FEWEST_RIGHT = 0.1

_Z = 3.0


def at_least(count: int, out_of: int) -> float:
    """Wilson's lower bound on a share. Ranked by this, 2 of 2 does not outdo 80 of 100."""
    spread = _Z * math.sqrt(count * (out_of - count) / out_of + _Z**2 / 4)
    return (count + _Z**2 / 2 - spread) / (out_of + _Z**2)


def is_hardly_anyone(count: int, out_of: int) -> bool:
    return out_of >= FEW and count <= FEWEST_RIGHT * out_of


def is_nearly_everyone(count: int, out_of: int) -> bool:
    return out_of >= FEW and count >= MOST_ALIKE * out_of and at_least(count, out_of) > 0.5
