"""Homework and exams: one mechanism, an assessment, under two policies."""
