"""Writing a template, and drawing a variant from it."""
