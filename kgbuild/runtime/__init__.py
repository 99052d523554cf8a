"""Workers, scheduling and the cache. Nothing here changes a run's results."""
