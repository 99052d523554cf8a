"""Turn documents into a knowledge graph."""
