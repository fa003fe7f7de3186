"""Guided lessons: their runs, and what a student does in one."""
