PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
TIME ?= 8h

.PHONY: stress nightly test lint bench clean

stress: $(INSTALLED)
	$(BIN)/duipai run --time 24s

nightly: $(INSTALLED)
	$(BIN)/duipai nightly --time $(TIME)

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/windows harness/programs/system
	$(BIN)/lint-imports

# `make bench ONLY="throughput startup"` runs some of the benchmarks.
bench: .venv/installed-dev
	-$(BIN)/pip install -q cyaron
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf .venv .hypothesis .*_cache

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: $(INSTALLED)
	$(BIN)/pip install -q -e '.[dev]'
	touch $@
