PYTHON ?= python3
# Without cached bytecode, every process that the tests start compiles Oddie afresh.
unexport PYTHONDONTWRITEBYTECODE
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact

.PHONY: play test check format docs showcase bench soak

play: .venv/.play
	@$(BIN)/oddie

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist loadgroup

check: .venv/.dev
	$(BIN)/uv lock --check --offline --quiet
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: .venv/.dev
	$(BIN)/python -m tools.docs

showcase: .venv/.dev
	$(BIN)/python -m tools.showcase

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks

soak: .venv/.dev
	$(BIN)/python -m tests.soak
	FULL_SAMPLES=1 $(MAKE) test

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Oddie needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@echo "Setting up .venv; this happens once."
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/.play: pyproject.toml uv.lock | $(BIN)/uv
	@$(SYNC) --no-dev
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(BIN)/uv
	@$(SYNC)
	@touch $@ .venv/.play
