PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

INSTALL := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable
# pip would compile on one core. A few libraries ship files that do not compile, which is harmless.
COMPILE := -$(BIN)/python -m compileall -qq -j 0 .venv

.PHONY: install demo test lint wheel faults bench cluster judge old-home

install: .venv/tools

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and 'DOF needs Python 3.11 to 3.14.')"
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	$(COMPILE) dof_core dof_resources dof_pipeline dof_assets dof_demo dof_cli
	-$(BIN)/python -m dof_cli.fetch_model
	touch $@

.venv/tools: .venv/installed
	$(INSTALL) ".[dev]"
	$(COMPILE)
	touch $@

demo: .venv/installed
	$(BIN)/dof demo

# PostgreSQL, Redis and two workers on loopback, until Ctrl+C.
cluster: install
	$(BIN)/dof cluster

# About half an hour on two cores. For less: make bench BENCH="race --accounts 76"
bench: install
	$(INSTALL) ".[bench]"
	$(BIN)/python -m benchmarks.speed $(BENCH)

test: install
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# Every kill point, and far more damaged input than `make test` tries.
faults: install
	DOF_ALL_FAULTS=1 $(BIN)/python -m pytest dof_tests/cli/faults dof_tests/pipeline/test_one_status.py

# Fits the embedded judge again, in about 45 minutes on two cores: make judge WEEKS=folder/of/labelled/weeks
judge: install
	$(INSTALL) ".[train]"
	$(BIN)/python -m training.judge $(WEEKS)

# At each release: a small home of its format, which every later one must open.
old-home: install
	$(BIN)/python -m dof_tests.old_homes

# Builds the wheel, and runs the demo, a week and the UI from it outside the checkout.
wheel: install
	$(BIN)/python .ci/check_wheel.py

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
