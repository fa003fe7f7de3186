"""What `quizgen check` tests. `checker.Checker` runs it all."""
