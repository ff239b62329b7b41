PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test benchmark

demo: .venv/installed
	$(BIN)/python scripts/demo.py

test: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto --dist loadgroup

benchmark: .venv/installed-for-tests
	$(BIN)/pip install --quiet --no-warn-conflicts evosax gymnax neat-python
	$(BIN)/python scripts/benchmarks/run.py

.venv/installed: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-warn-conflicts --editable .
	touch $@

# The official Maze Crawler engine declares several GB of dependencies, and runs on two small ones.
.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --no-warn-conflicts --editable ".[dev,gym,dask]"
	$(BIN)/pip install --quiet --no-warn-conflicts --no-deps kaggle-environments==1.33.3
	touch $@
