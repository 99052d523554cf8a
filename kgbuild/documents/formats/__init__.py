"""One reader a format. Each is imported only when a file needs it."""
