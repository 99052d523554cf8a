"""Files to documents, and documents to clean passages."""
