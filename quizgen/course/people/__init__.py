"""Who is in a course: its staff, its roster, and their ways in."""
