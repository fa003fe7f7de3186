"""Sends a variant's attachment as a file."""

from io import BytesIO

from flask import Response, send_file

from quizgen.course.errors import NotFound
from quizgen.errors import quoted, suggest
from quizgen.variant import Variant


def download(variant: Variant, name: str) -> Response:
    attachments = {attachment.name: attachment for attachment in variant.attachments}
    if name not in attachments:
        raise NotFound(f"There is no attachment {quoted(name)}. {suggest(name, attachments)}")
    _, text, media_type = attachments[name]
    return send_file(BytesIO(text.encode()), media_type, as_attachment=True, download_name=name)
