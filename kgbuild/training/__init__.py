"""Training the propositioner and the verifier."""
