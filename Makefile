PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint wheel bench screenshots

run: $(VENV)/has-app
	$(BIN)/voytui sample_texts/manuscript.txt

test: $(VENV)/has-test
	$(BIN)/pytest -q -n auto

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(VENV)/has-lint
	$(BIN)/python .ci/check_wheel.py

bench: $(VENV)/has-bench
	$(BIN)/python -m benchmarks $(PARTS)

screenshots: $(VENV)/has-app
	$(BIN)/python docs/screenshots.py

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".$(if $(filter app,$*),,[$*])"
	@echo > $@
