"""The marks of a whole course: as a table, as files for an LMS, and as a feed of changes."""
