"""Where the work runs and what is remembered of it. Nothing here changes what it gives."""
