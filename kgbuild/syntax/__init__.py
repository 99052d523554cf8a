"""The dependency tree that every parser is converted to, and the grammar read from it."""
