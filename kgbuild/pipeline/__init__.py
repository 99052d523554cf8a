"""One batch of documents through the stages, in the four modes."""
