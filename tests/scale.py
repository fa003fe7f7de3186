"""`make test` tries a fifth of each long run of cases. Any other way of testing tries all."""

import os

_ONE_IN = 5 if os.environ.get("QUIZGEN_TEST_QUICK") else 1


def share(count):
    """How many of `count` seeds or examples to try."""
    return -(-count // _ONE_IN)


def some(cases):
    """Which of the cases to try."""
    return list(cases)[::_ONE_IN]
