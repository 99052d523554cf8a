"""Parses, converted to one UD-shaped tree, and what the rules read from it."""
