"""The extractors, which turn propositions or sentences into claims."""
