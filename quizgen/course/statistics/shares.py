"""How many students it takes to tell, and what a count of them shows."""

import math

FEW = 10
"""With fewer students than this, nothing is inferred."""
ENOUGH_FOR_CORRELATION = 20
MOST_ALIKE, SURE = 0.7, 3.0


def at_least(count: int, out_of: int, z: float = 2.0) -> float:
    """Wilson's lower bound on a share. Ranked by this, 2 of 2 does not outdo 80 of 100."""
    spread = z * math.sqrt(count * (out_of - count) / out_of + z * z / 4)
    return (count + z * z / 2 - spread) / (out_of + z * z)


def is_nearly_everyone(count: int, out_of: int) -> bool:
    return out_of >= FEW and count >= MOST_ALIKE * out_of and at_least(count, out_of, SURE) > 0.5
