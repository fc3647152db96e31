PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
UV := $(shell command -v uv 2>/dev/null)
CREATE := $(if $(UV),$(UV) venv --quiet --seed --python $(PYTHON),$(PYTHON) -m venv)
INSTALL := $(if $(UV),$(UV) pip install --quiet --compile-bytecode --python $(BIN)/python,$(BIN)/python -m pip install --quiet)

.PHONY: demo install test test-slow lint bench docs pins

demo: install
	$(BIN)/profilehouse demo

install: $(VENV)/.run

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile -m "not slow"

# Servers, browsers, installs and stories of several runs. .ci/run shows what it needs on the PATH.
test-slow: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile -m slow

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/sqlfluff lint --processes 0 sql
	PYTHONPATH=src $(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python benchmarks/pipeline.py $(BENCH)

docs: install
	$(BIN)/python docs/write_dictionary.py

pins:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements/run.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements/dev.txt --all-extras --group dev -c requirements/run.txt

$(BIN)/python:
	$(CREATE) $(VENV)

$(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/python
	$(INSTALL) -r $<
	PIP_QUIET=1 $(INSTALL) --no-deps -e .
	touch $@
