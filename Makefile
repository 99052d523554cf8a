PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# The benchmarks' data, laid out as docs/benchmarks.md describes.
DATA ?= ../shared/data

.PHONY: demo test test-published test-lowest bench clean

demo: .venv/core
	mkdir -p out
	$(BIN)/kgbuild extract examples/documents --mode comb \
		-o out/graph.ttl -o out/graph.graphml -o out/graph.jsonl -o out/graph.html

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest -q

test-published: .venv/dev
	$(BIN)/pytest -q -m published tests/published

# The core install, at the oldest releases that pyproject.toml allows.
test-lowest: | $(BIN)/python
	$(PIP) uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable .
	.venv/lowest/bin/python tests/lowest.py

bench: .venv/dev
	$(BIN)/python benchmarks/pipeline.py --data $(DATA)
	$(BIN)/python benchmarks/graph.py
	$(BIN)/python benchmarks/propositioner.py --data $(DATA)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

# torch goes first, so that the pinned build is the one that every extra finds.
.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) torch==2.13.0
	$(PIP) --editable '.[dev,neural,gliner,stanza,cluster,mcp,ocr]'
	touch .venv/core $@

clean:
	rm -rf .venv out build dist .mypy_cache .pytest_cache .ruff_cache
