"""Propositions or sentences to claims."""
