"""Banks: which questions an exam draws, and how they are marked. They are data, never code."""

from quizgen.banks.bank import Bank, Pool
from quizgen.banks.shelf import bank_ids, load_bank

__all__ = ["Bank", "Pool", "bank_ids", "load_bank"]
