"""JSONL: the triple records with their node ids, then the inferred ones."""

from typing import BinaryIO

from kgbuild.core.jsonl import dumps
from kgbuild.graph.model import KnowledgeGraph


def write_jsonl(graph: KnowledgeGraph, file: BinaryIO) -> None:
    for record in graph.records():
        file.write(f"{dumps(record)}\n".encode())
