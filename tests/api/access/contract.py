"""schemathesis makes requests from the OpenAPI document, and holds the replies to it.

`make check-contract` runs it, seeded. QUIZGEN_TEST_EXAMPLES and QUIZGEN_TEST_SEED go further.
"""

import os
from collections import Counter
from urllib.parse import parse_qsl

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks
from werkzeug import Response

from tests.api.access.routes import LINES

EXAMPLES = int(os.environ.get("QUIZGEN_TEST_EXAMPLES", "20"))
SEED = int(os.environ.get("QUIZGEN_TEST_SEED", "1"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
CALLS = [line for line in LINES if line.is_rest and line.allowed and "nobody" not in line.allowed]


@pytest.fixture(scope="module")
def document(term):
    def closing(environ, start_response):
        """schemathesis leaves a reply's file open."""
        return Response.from_app(term.app, environ, buffered=True)(environ, start_response)

    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", closing)


@pytest.mark.parametrize("line", CALLS, ids=str)
def test_no_reply_breaks_the_document(term, document, line):
    path, _, query = term.address(line).partition("?")
    rule, ids = term.app.url_map.bind("localhost").match(path, line.method, return_rule=True)
    operation = document[rule.rule.replace("path:", "").translate(str.maketrans("<>", "{}"))]
    real = {"path_parameters": ids, "query": dict(parse_qsl(query)), "body": term.filled(line.body)}
    statuses = Counter()
    term.go_to(line.moment)

    def send(case, role):
        reply = case.call(headers={"Authorization": f"Bearer {term.keys[role]}"})
        statuses[reply.status_code] += 1
        case.validate_response(reply, checks=CHECKS)
        if line.method != "GET" and reply.status_code < 400:
            term.go_to(line.moment)

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def explore(data):
        case = data.draw(cases)
        # Some of each request is real, or it would seldom get past a 404 or a 422.
        for place, known in real.items():
            made = getattr(case, place)
            if isinstance(known, dict) and isinstance(made, dict):
                kept = {
                    k: v
                    for k, v in known.items()
                    if data.draw(st.integers(0, 7)) < 7 - 2 * (place != "path_parameters")
                }
                setattr(case, place, made | kept)
        send(case, data.draw(st.sampled_from(["instructor's key"] * 3 + ["lms key"])))

    operation = operation[line.method]
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)
    for role in ("instructor's key", "lms key"):
        send(
            operation.Case(**{place: known for place, known in real.items() if known is not None}),
            role,
        )
    explore()
    assert statuses[200] + statuses[201], statuses
