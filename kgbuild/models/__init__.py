"""Getting models, and generating text with them."""
