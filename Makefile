PYTHON ?= python3
VENV ?= .venv

.PHONY: demo test

demo: $(VENV)/.installed
	$(VENV)/bin/tacbench leaderboard --baseline lead --html demo.html

test: $(VENV)/.installed
	$(VENV)/bin/pytest -n auto

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable '.[test]'
	touch $@
