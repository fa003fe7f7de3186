PYTHON ?= python3
BIN := .venv/bin
FUZZ_SECONDS ?= 600
# Files go in their own order. Sorted by size, those with one long browser test would come last.
PARALLEL := --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

# The tests start many processes, and without bytecode each would compile quizgen afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test test-thorough test-postgresql lint check check-contract check-install check-qti check-lti check-kills bench fuzz

# Options go in ARGS, as in: make serve ARGS="--port 9000"
serve: .venv/has-quizgen
	$(BIN)/quizgen serve $(ARGS)

test: .venv/has-test
	QUIZGEN_TEST_QUICK=1 $(BIN)/pytest $(PARALLEL) $(ARGS)

# The same tests, over five times as many seeds and templates.
test-thorough: .venv/has-test
	$(BIN)/pytest $(PARALLEL) $(ARGS)

# All that touches the store, again on a throwaway PostgreSQL server.
test-postgresql: .venv/has-test
	$(BIN)/python -m tests.databases $(PARALLEL) \
		$(or $(ARGS),tests/store tests/course tests/api)

lint: .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Every built-in template over many more variants than the tests draw.
check: .venv/has-quizgen
	$(BIN)/quizgen check templates --variants 1000

# schemathesis, odd values in every field, and each limit on a server with little memory.
check-contract: .venv/has-contract
	$(BIN)/pytest $(PARALLEL) $(addprefix tests/api/access/,odd_values.py contract.py limits.py) $(ARGS)

# The last commit, installed outside the checkout from a wheel and from git.
check-install: .venv/has-test
	$(BIN)/pytest tests/api/installed.py

# A real QTI player marks exported items in Chromium. This needs npm.
check-qti: .venv/has-qti-player
	$(BIN)/pytest tests/export/qti_player/scoring.py $(ARGS)

# Marks reach an LMS that fails at random, while two workers are killed again and again.
check-lti: .venv/has-test
	$(BIN)/pytest tests/lti/ordeal.py $(ARGS)

# Nothing acknowledged is lost when the service is killed under load, 50 times on each database.
check-kills: .venv/has-test
	$(BIN)/pytest tests/load/killing.py $(ARGS)
	$(BIN)/python -m tests.databases tests/load/killing.py $(ARGS)

bench: .venv/has-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

fuzz: .venv/has-fuzz
	$(BIN)/python -m tests.answers.fuzz -max_total_time=$(FUZZ_SECONDS)

.venv/has-quizgen: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "quizgen needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	@echo "Setting up .venv. This takes a minute, once."
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-qti-player: .venv/has-test
	$(BIN)/pip install --quiet citolab-qti-convert==0.2.0
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix .venv/qti-player qti3-item-player@1.1.20
	touch $@

.venv/has-%: .venv/has-quizgen
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
