"""The built-in templates: `topic.some-name` lives in `topic/some_name.py`."""
