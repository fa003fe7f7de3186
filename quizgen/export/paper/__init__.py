"""What a printed paper and its key say, whichever format sets them. Text here is Markdown."""

from quizgen.export.paper.booklet import NEXT_STEPS, Booklet, Question, Task, booklets

__all__ = ["NEXT_STEPS", "Booklet", "Question", "Task", "booklets"]
