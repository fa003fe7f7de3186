"""What a student sees of their own homework and exams, and does with them."""
