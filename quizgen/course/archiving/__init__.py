"""The end of a course: copying it for next year, downloading its data, and purging it."""
