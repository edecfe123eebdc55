PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CORPUS ?=
WEB_TOOLS := @biomejs/biome@2.6.11 typescript@7.1.2 @mdn/browser-compat-data@8.1.9
# Without cached bytecode, every worker process would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help demo run test lint test-gestures test-browser lint-web bench fuzz clean

help:
	@echo "make demo              play the sample contest in the terminal"
	@echo "make run               start the Discord bot"
	@echo "make test              run the tests"
	@echo "make lint              check style, types and the direction of imports"
	@echo "make test-gestures     test what taps and drags do on the board; needs node"
	@echo "make test-browser      those, then play the board in Chromium and Firefox"
	@echo "make lint-web          check the board's JavaScript and CSS; needs npm"
	@echo "make bench CORPUS=DIR  time the solver on a folder of puzzles"
	@echo "make fuzz              fuzz the readers of files, links and answers"
	@echo "make clean             remove $(VENV) and the caches; data/ is kept"

demo: $(VENV)/installed
	@$(BIN)/gridmaster play

run: $(VENV)/installed
	@$(BIN)/gridmaster run

test: $(VENV)/installed-dev
	$(BIN)/pytest -q -n auto $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test-gestures:
	node --test tests/gestures/*.test.mjs

test-browser: $(VENV)/installed-dev test-gestures
	$(BIN)/pytest -q tests/browser $(ARGS)

lint-web:
	npm install --silent --no-audit --no-fund --no-package-lock --prefix "$(VENV)/node" $(WEB_TOOLS)
	$(VENV)/node/node_modules/.bin/biome check --error-on-warnings $(ARGS) .
	$(VENV)/node/node_modules/.bin/tsc --project bot/web/jsconfig.json
	NODE_PATH=$(VENV)/node/node_modules node .ci/oldest_browser.cjs

bench: $(VENV)/installed
	@test -n "$(CORPUS)" || { echo "Name a folder of .jsonl files: make bench CORPUS=DIR"; exit 2; }
	$(BIN)/python -m benchmarks.solve "$(CORPUS)" $(ARGS)

fuzz: $(VENV)/installed
	$(BIN)/pip install --quiet --disable-pip-version-check atheris
	$(BIN)/python -m fuzz $(ARGS)

clean:
	rm -rf "$(VENV)" build dist *.egg-info .hypothesis .*_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Gridmaster needs Python 3.11 or later; try: make PYTHON=python3.12"; exit 2; }
	$(PYTHON) -m venv "$(VENV)"

$(VENV)/installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable . </dev/null
	@touch $@

$(VENV)/installed-dev: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]' </dev/null
	@touch $@ $(VENV)/installed
