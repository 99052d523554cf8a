"""Records and their stored form, stance, errors, limits, options and files."""
