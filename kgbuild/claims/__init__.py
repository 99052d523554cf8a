"""The engines' input and output types, and the grounding of a claim in its source text."""
