"""The service for any WSGI server, as in `gunicorn wsgi:app`. See docs/serving.md."""

from api import create_app

app = create_app()
