"""Benchmarks: their file formats, their scoring rules, and runs of the pipeline on them."""
