"""Werkzeug silently cuts a chunked form at the limit. Here it is refused, as any other body is."""

from typing import IO, Any

from flask import Request
from werkzeug.formparser import FormDataParser


class _WholeFormParser(FormDataParser):
    def parse(self, stream: IO[bytes], mimetype: str, *args: Any, **options: Any) -> Any:
        parsed = super().parse(stream, mimetype, *args, **options)
        if mimetype == "application/x-www-form-urlencoded":
            # A stream that has reached its limit refuses this.
            stream.read(1)
        return parsed


class WholeFormRequest(Request):
    form_data_parser_class = _WholeFormParser
