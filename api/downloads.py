"""Sends text as a file."""

from io import BytesIO
from typing import IO

from flask import Response, send_file
from werkzeug.utils import secure_filename

from quizgen.course.errors import NotFound
from quizgen.errors import quoted, suggest
from quizgen.variant import Attachment, Variant


def download(variant: Variant, name: str) -> Response:
    attachments = {attachment.name: attachment for attachment in variant.attachments}
    if name not in attachments:
        raise NotFound(f"There is no attachment {quoted(name)}. {suggest(name, attachments)}")
    return send(attachments[name])


def send(file: Attachment) -> Response:
    name, text, media_type = file
    return send_file(BytesIO(text.encode()), media_type, as_attachment=True, download_name=name)


def send_zip(file: IO[bytes], name: str) -> Response:
    """The file is closed once it is sent."""
    name = f"{secure_filename(name) or 'course'}.zip"
    response = send_file(file, "application/zip", as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response
