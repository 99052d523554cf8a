"""One converter for each annotation scheme, all into the tree of `syntax.tree`."""
