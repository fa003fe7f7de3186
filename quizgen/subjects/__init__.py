"""Textbook algorithms, in the textbook's symbols. Each returns a trace."""
