"""A course's banks: finding, editing, exporting and publishing them."""
