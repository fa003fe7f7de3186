"""What a class got wrong, and which questions deserve a second look."""
