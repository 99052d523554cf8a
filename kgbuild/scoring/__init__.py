"""How far a triple can be trusted."""
