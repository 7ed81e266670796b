PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: wheel faults old-home install demo cluster bench test lint

install: .venv/tools

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'DOF needs Python 3.11 or later.')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	$(BIN)/python -m compileall -q dof_core dof_resources dof_assets dof_cli
	-$(BIN)/python -m dof_resources.embedder
	touch $@

.venv/tools: .venv/installed
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

demo: .venv/installed
	$(BIN)/dof demo

# PostgreSQL, Redis and two workers on loopback, until Ctrl+C.
cluster: install
	$(BIN)/dof cluster

# About half an hour on two cores. For less: make bench BENCH="race --accounts 76"
bench: install
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python -m benchmarks.speed $(BENCH)

test: install
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# Every kill point, and far more damaged input than `make test` tries.
faults: install
	DOF_ALL_FAULTS=1 $(BIN)/python -m pytest dof_tests/cli/faults dof_tests/resources/test_one_status.py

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
