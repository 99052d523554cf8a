"""Trains the model that finds standard relations, or teaches it relations of a user's own."""
