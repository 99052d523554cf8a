"""Stanza's pipelines."""
