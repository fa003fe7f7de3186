"""Finds the places in a reply where a user's text has become something more."""

import csv
import io
import json
import re
from zipfile import ZipFile

from lxml import etree, html

_ALIVE = (
    "//q-z | //*[@onq] | //@*[name() = 'href' or name() = 'src']"
    "[starts-with(., 'javascript:') or contains(., 'q.invalid') and name() = 'src']"
)


def faults(reply):
    return [*_in_file(reply.mimetype.rpartition("/")[2], reply.data)]


def _in_file(kind, data):
    if kind == "zip":
        with ZipFile(io.BytesIO(data)) as packed:
            for name in packed.namelist():
                if re.search(r'[<>"\\]|^/|\.\.', name):
                    yield f"the file name {name}"
                yield from _in_file(name.rpartition(".")[2], packed.read(name))
        return
    if b"Z1337Z" in data:
        yield "Jinja was run"
    if kind == "html":
        yield from _in_html(data.decode())
    elif kind == "xml":
        root = etree.fromstring(data)
        yield from root.xpath("//*[local-name() = 'q-z'] | //*[@onq]")
        for text in root.xpath(
            "//*[@format = 'html']/text/text() | //*[@texttype = 'text/html']/text()"
        ):
            yield from _in_html(text)
    elif kind == "json":
        yield from _in_json(json.loads(data))
    elif kind == "csv":
        for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))):
            yield from (cell for cell in row if re.match(r"\s*[=+@]", cell))


def _in_html(text):
    yield from html.document_fromstring(f"<p></p>{text}").xpath(_ALIVE)


def _in_json(value, name=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _in_json(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from _in_json(inner, name)
    elif isinstance(value, str) and (name.endswith("html") or name in ("reading", "news")):
        yield from _in_html(value)
