"""Parsers, and the conversion of their output to the tree in `syntax`."""
