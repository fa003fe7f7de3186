"""After the work is done: results, queries and regrades."""
