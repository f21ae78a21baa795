PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint certify bench art demo screenshots

play: .venv/base
	$(BIN)/riflemen play bots/reference.py

test: .venv/dev
	$(BIN)/pytest -m "not long and not alone" -n auto --maxprocesses 4 --dist worksteal
	$(BIN)/pytest -m alone

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python tools/lint_java.py

certify: .venv/dev
	$(BIN)/pytest -m long

bench: .venv/bench
	$(BIN)/python tests/bench/judge.py
	$(BIN)/python tests/bench/tilings.py

art: .venv/dev
	$(BIN)/python tools/draw_art.py

demo: .venv/base
	$(BIN)/python tools/make_demo.py

screenshots: .venv/dev
	$(BIN)/python tools/screenshots.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/dev .venv/bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$(@F)]"
	touch $@
