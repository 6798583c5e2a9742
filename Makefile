PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test setup lint pytest

play: setup
	$(BIN)/barrowdeep-server --play

test: lint pytest

pytest: setup
	@# The tests start many programs, each of which would otherwise compile the source again.
	$(BIN)/python -m compileall -q server client migrations
	$(BIN)/pytest -q -n auto --dist worksteal

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
