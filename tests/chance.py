"""A plugin that gives each test the same ids, tokens and variants on every run.

Otherwise, among thousands of tests, some draw would now and then make a wrong answer right.
QUIZGEN_TEST_SEED tries other draws. Processes that a test starts draw as they always do.
"""

import os
import random

from hypothesis import HealthCheck, settings

SEED = os.environ.get("QUIZGEN_TEST_SEED", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_fixture_setup(fixturedef, request):
    """Each fixture starts afresh, so it does not matter which test first needs a shared one."""
    name = f"{SEED} {request.node.nodeid} {fixturedef.baseid} {fixturedef.argname}"
    os.urandom = random.Random(f"seeds {name} {request.param_index}").randbytes
    # This is where `secrets` gets its bytes.
    random._urandom = random.Random(f"secrets {name} {request.param_index}").randbytes
