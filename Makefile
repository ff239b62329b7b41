PYTHON ?= python3
BIN := .venv/bin

# Few of the installed modules are ever imported, so each gets its bytecode at its first use.
INSTALL := $(BIN)/pip install --quiet --no-warn-conflicts --no-compile
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test benchmark

demo: .venv/installed
	$(BIN)/python scripts/demo.py

# Idle BLAS threads would spin, on the cores that the tests' other processes need.
test: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --num-workers auto
	$(BIN)/lint-imports
	OPENBLAS_THREAD_TIMEOUT=4 $(BIN)/pytest -n auto --dist loadgroup

benchmark: .venv/installed-for-tests
	$(INSTALL) evosax gymnax neat-python
	$(BIN)/python scripts/benchmarks/run.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: setup.cfg | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

# The official Maze Crawler engine declares several GB of dependencies, and runs on two small ones.
.venv/installed-for-tests: setup.cfg | $(BIN)/pip
	$(INSTALL) --editable ".[dev,gym,dask]"
	$(INSTALL) --no-deps kaggle-environments==1.33.3
	touch .venv/installed $@
