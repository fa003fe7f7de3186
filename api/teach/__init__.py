"""The pages under /teach, for instructors and assistants."""
