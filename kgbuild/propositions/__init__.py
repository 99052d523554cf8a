"""Text to atomic propositions."""
