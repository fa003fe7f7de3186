"""How many students it takes to tell, and what a count of them shows."""

import math

FEW = 10
"""With fewer students than this, nothing is inferred."""
ENOUGH_FOR_CORRELATION = 20

_Z = 3.0


def at_least(count: int, out_of: int) -> float:
    """Wilson's lower bound on a share. Ranked by this, 2 of 2 does not outdo 80 of 100."""
    spread = _Z * math.sqrt(count * (out_of - count) / out_of + _Z**2 / 4)
    return (count + _Z**2 / 2 - spread) / (out_of + _Z**2)
