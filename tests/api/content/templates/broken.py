"""A file that fails to load."""

raise RuntimeError("own.broken")
