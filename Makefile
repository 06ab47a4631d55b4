PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# The install is a tree of links under build/, which editors and mypy can follow. It is made again when files come or go.
SOURCES := $(shell find harness systems baselines reports -type f -not -path '*/__pycache__/*' | sort | cksum | tr ' ' -)
LINKED := build/.linked-$(SOURCES)
INSTALL := $(BIN)/pip install --quiet --config-settings editable_mode=strict

.PHONY: demo test lint

demo: $(LINKED)
	$(BIN)/tacbench leaderboard --baseline lead --html demo.html

test: $(LINKED)
	$(BIN)/pytest -n auto

lint: $(LINKED) $(VENV)/.lint-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy -p tacbench
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(LINKED): pyproject.toml $(BIN)/pip
	$(INSTALL) --editable '.[test]'
	rm -f build/.linked-* && touch $@

$(VENV)/.lint-tools: pyproject.toml $(BIN)/pip
	$(INSTALL) --editable '.[lint]'
	touch $@
