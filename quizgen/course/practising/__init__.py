"""Practice: what a course offers, dealing it, and a student's mastery."""
