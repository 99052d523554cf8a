"""Questions put to a graph. These functions return data, and `cli` puts it into words."""
