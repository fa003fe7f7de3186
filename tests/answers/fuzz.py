"""Fuzzing of every kind of key: no text may raise, or take long. See `make fuzz`."""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["quizgen"]):
    import quizgen

from tests.answers.keys import KEYS

# Instrumented code runs some ten times slower than it does for users.
SLOW_SECONDS = 0.5
LOADED = [quizgen.load_key(data) for data in KEYS.values()]
LOADED.append(quizgen.load_key(KEYS["number"] | {"evaluated": True, "forbid": ["exp"]}))
LOADED.append(quizgen.load_key(KEYS["expression"] | {"positive": ["x"], "integer": ["x"]}))


def judge_everywhere(data):
    text = data.decode(errors="ignore")
    for key in LOADED:
        start = time.thread_time()
        if key.judge(text).status != "invalid":
            assert quizgen.preview(key, text).mathml
        assert time.thread_time() - start < SLOW_SECONDS, f"slow for {key.kind}: {text!r}"


if __name__ == "__main__":
    cases = Path(__file__).with_name("typed-answers.jsonl").read_text(encoding="utf-8")
    with TemporaryDirectory() as corpus:
        for case in map(json.loads, cases.splitlines()):
            Path(corpus, case["id"]).write_bytes(case["response"][:2100].encode())
        atheris.Setup([*sys.argv, "-max_len=2100", "-timeout=10", corpus], judge_everywhere)
        atheris.Fuzz()
