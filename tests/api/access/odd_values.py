"""Odd values, in each field of each request in turn, give no 500 and no markup."""

import io
import re
from urllib.parse import parse_qsl, quote, urlencode

import pytest

from tests.api.access import markup
from tests.api.access.routes import LINES
from tests.api.access.story import TEXT

ODD = [
    *("", " ", "\0", "a\r\nb", "x" * 20_000, "\U0001f600\u202e", TEXT),
    *("-1", "0", "²", "nan", "1e999", "9" * 19, "9" * 5000, "[[1], {}]"),
    *("0001-01-01T00:00", "9999-12-31T23:59-23:00"),
]
NOT_TEXT = [None, True, 1.5, 2**64, [], [None], {}, {"a": []}]
# What pages read, beyond the fields that routes.txt sends.
ASKED = ("page", "question", "bank", "sort", "variant", "seed")


def variations(term, line, role):
    """Each is a name for it, a line, and changes to its form."""
    path, _, query = line.address.partition("?")
    fields = dict(parse_qsl(query, keep_blank_values=True))
    for name in fields or (ASKED if line.method == "GET" and not line.is_rest else ()):
        others = urlencode({k: v for k, v in fields.items() if k != name}, safe="$")
        yield name, line._replace(address=f"{path}?{others}"), {}
        for odd in ODD if name in fields else ("\0", "-1", "9" * 19):
            yield name, line._replace(address=f"{path}?{others}&{name}={quote(odd)}"), {}
    for place in re.finditer(
        r"(?<=/)(\$\w+|[\w.-]*[\d.][\w.-]*|secret|shared|descent|ada)(?=/|$)", path
    ):
        for odd in ("\0", "²", "9" * 5000, TEXT.replace("/", "")):
            start, end = line.address[: place.start()], line.address[place.end() :]
            yield place[0], line._replace(address=start + quote(odd) + end), {}
    for name in line.body if isinstance(line.body, dict) else ():
        if line.is_rest:
            for odd in ODD + NOT_TEXT:
                yield name, line._replace(body=line.body | {name: odd}), {}
        else:
            for odd in [*ODD, None, ["1", "x"], (io.BytesIO(b"\xff"), "file")]:
                yield name, line, {term.filled(name, role): odd}


@pytest.mark.parametrize("line", [line for line in LINES if line.allowed], ids=str)
def test_no_value_gives_a_500_or_markup(term, line, caplog):
    role, faults = line.allowed[0], []
    term.go_to(line.moment)
    for name, varied, changes in variations(term, line, role):
        reply = term.follow(role, varied, changes)
        if reply.status_code >= 500 or markup.faults(reply):
            cause = caplog.text.splitlines()[-3:]
            faults.append((name, str(changes or varied)[:300], reply.status_code, cause))
        if line.method != "GET" and reply.status_code != 422:
            term.go_to(line.moment)
    assert faults == []
