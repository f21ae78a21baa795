PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test quick coverage lint certify languages windows bench statements art demo screenshots

play: .venv/base
	$(BIN)/riflemen play bots/reference.py
	$(BIN)/riflemen play reference -e invasion --test 1 --test 7 --test 15 --test 29

test: .venv/dev
	$(BIN)/pytest -m "not long and not alone" -n auto --maxprocesses 4 --dist worksteal
	$(BIN)/pytest -m alone

quick: .venv/dev
	$(BIN)/pytest -m "not (long or slow or alone or needs)" -n 4 --dist worksteal

coverage: .venv/dev
	$(BIN)/python tools/refusals.py -m "not long and not alone" -n auto --maxprocesses 4 --dist worksteal

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python tools/lint_java.py

certify: .venv/dev
	$(BIN)/pytest -m long

languages: .venv/base
	$(BIN)/python tools/languages.py
	$(BIN)/python tools/languages.py --sandbox

windows: .venv/base
	$(BIN)/python tools/windows.py

bench: .venv/bench
	$(BIN)/python tests/bench/judge.py
	$(BIN)/python tests/bench/invasion.py
	$(BIN)/python tests/bench/workbench.py
	$(BIN)/python tests/bench/published.py
	$(BIN)/python tests/bench/sandbox.py
	$(BIN)/python tests/bench/rank.py
	$(BIN)/python tests/bench/tilings.py
	$(BIN)/python tests/bench/cover.py

statements: .venv/base
	$(BIN)/python tools/write_statements.py

art: .venv/dev
	$(BIN)/python tools/draw_art.py

demo: .venv/base
	$(BIN)/python tools/make_demo.py

screenshots: .venv/dev
	$(BIN)/python tools/screenshots.py $(PICTURES)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/dev .venv/bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$(@F)]"
	touch $@
