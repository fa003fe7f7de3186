"""The two sets of typed answers. Ours are model-labelled; STACK's carry STACK's verdicts."""

import json
import os
from pathlib import Path

import pytest

import quizgen

HERE = Path(__file__).parent
SHARED = Path(os.environ.get("QUIZGEN_TEST_DATA", HERE.parents[2] / "shared"))
ALLOWED = {
    "correct": {"correct"},
    "incorrect": {"incorrect", "partial"},
    "invalid": {"invalid"},
    "not-incorrect": {"correct", "invalid"},
    "not-correct": {"incorrect", "partial", "invalid"},
}


def failures(path):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(cases) > 90
    verdicts = [(case, quizgen.load_key(case["key"]).judge(case["response"])) for case in cases]
    return [
        f"{case['id']} {case['response'][:60]!r}: {verdict}, not {case['expect']}"
        for case, verdict in verdicts
        if verdict.status not in ALLOWED[case["expect"]]
        or (verdict.status != "correct" and not verdict.message)
    ]


def test_our_cases():
    assert failures(HERE / "typed-answers.jsonl") == []


@pytest.mark.skipif(not SHARED.is_dir(), reason="QUIZGEN_TEST_DATA names no folder")
def test_stack_cases():
    assert failures(SHARED / "answers" / "stack-cases.jsonl") == []
