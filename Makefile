PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell grep -rl --include='*.py' '^. cython:' src) \
            $(shell find src -name '*.pxd' -o -name '*.po' -o -name '*.h' -not -path '*/compat/*')

# Libraries are fetched while kletka is compiled.
MAKEFLAGS += --jobs=2

.PHONY: demo test test-packages check-wheel check-windows lint install clean

demo: install
	$(BIN)/kletka tournament battleship examples/battleship \
	    'line=cmd:python3 examples/battleship-program/line_bot.py' \
	    builtin:sample builtin:random --games 10

test: test-packages lint
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

test-packages: .venv/created
	scripts/system-packages tests

# Unoptimised, since this checks what the wheel holds, and not its speed.
check-wheel: .venv/tools install
	CFLAGS=-O0 scripts/check-install wheel

check-windows: .venv/tools install
	scripts/check-windows

lint: .venv/tools install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

install: .venv/libraries .venv/installed
	@$(BIN)/python -m compileall -q src

.venv/created:
	PYTHON=$(PYTHON) scripts/system-packages
	$(PYTHON) -m venv .venv
	touch $@

.venv/installed: .venv/created pyproject.toml setup.py $(COMPILED)
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

.venv/libraries: .venv/created pyproject.toml
	scripts/install-libraries web postgres cluster
	touch $@

.venv/tools: .venv/libraries
	scripts/install-libraries web postgres cluster dev
	touch $@

clean:
	rm -rf .venv build src/*.egg-info
	find src -name '*.so' -delete
