PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

# Biome checks the JavaScript and CSS. It comes from npm, through the Node that pip installs.
BIOME_VERSION := 2.6.12
BIOME_HOME := $(VENV)/biome-$(BIOME_VERSION)
BIOME := $(BIN)/node $(BIOME_HOME)/node_modules/@biomejs/biome/bin/biome

.PHONY: demo check test lint format bench clean

demo: $(VENV)/.railbird
	$(BIN)/railbird serve

check: lint
	$(BIN)/python -m pytest --numprocesses auto -m "not slow"

test: $(VENV)/.test
	$(BIN)/python -m pytest --numprocesses auto

lint: $(VENV)/.dev $(BIOME_HOME)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIOME) check --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.dev $(BIOME_HOME)/.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIOME) check --write

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks

clean:
	rm -rf $(VENV) build dist

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Railbird needs Python 3.11 or later")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.railbird: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

$(VENV)/.test $(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[$*]"
	touch $@

$(BIOME_HOME)/.installed: | $(VENV)/.dev
	$(BIN)/npm install --prefix $(BIOME_HOME) --ignore-scripts --no-audit --no-fund --no-update-notifier \
		--loglevel error @biomejs/biome@$(BIOME_VERSION)
	touch $@
