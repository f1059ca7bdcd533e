PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv-lowest
# pip compiles no editable package, and where Python may not write bytecode every command would.
COMPILE := $(BIN)/python -m compileall -q kg extract

.PHONY: demo test test-lowest wheel lint

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	$(COMPILE)
	touch $@

# The tests of installing use uv too, and then find everything in its cache.
.venv/installed-dev: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv
	$(BIN)/uv pip install --quiet --python .venv --compile-bytecode --constraint constraints.txt --editable '.[dev]'
	touch .venv/installed $@

demo: .venv/installed
	$(BIN)/kg ingest examples --store kg-store
	$(BIN)/kg summarize "Halden takeover" --words 80 --store kg-store
	@echo "Next: source $(BIN)/activate, and then kg serve"

test: .venv/installed-dev
	$(COMPILE)
	$(BIN)/kg models fetch --accurate
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile

# Each dependency at the lowest version that pyproject.toml allows. TESTS narrows the run.
# import-linter is left out, as it needs a later rich than kg does.
$(LOWEST)/installed: pyproject.toml | .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct \
		--only-binary :all: --no-binary spacy-entity-linker --output-file $(LOWEST)/versions.txt \
		--extra cluster --extra plot --extra wikidata pyproject.toml
	echo import-linter | $(BIN)/uv pip install --quiet --python $(LOWEST) --excludes - \
		--constraint $(LOWEST)/versions.txt --editable '.[dev]'
	touch $@

test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/kg models fetch --accurate
	$(LOWEST)/bin/python -m pytest $(TESTS)

wheel: .venv/installed-dev
	$(BIN)/uv build

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
