"""spaCy's pipelines, and faster code for their slowest layers."""
