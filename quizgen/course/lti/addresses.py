"""Which web addresses may be trusted."""

import re
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from quizgen.course.errors import Invalid
from quizgen.errors import quoted

MAX_LENGTH = 4000

# Narrow, so that every parser finds the same host, and that the host is safe in a header.
_URL = re.compile(
    r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?([/?#][!-\[\]-~]*)?",
    re.IGNORECASE | re.ASCII,
)
_USUAL_PORTS = {"http": 80, "https": 443}


def origin(url: str) -> str | None:
    """Like https://lms.example.edu, or None if this is no web address."""
    if len(url) > MAX_LENGTH or not (match := _URL.fullmatch(url)):
        return None
    scheme, host = match[1].lower(), match[2].lower()
    port = int(match[3] or _USUAL_PORTS[scheme])
    if not 0 < port < 2**16:
        return None
    return f"{scheme}://{host}" + ("" if port == _USUAL_PORTS[scheme] else f":{port}")


def safe_origin(url: str, public_url: str) -> str:
    """An LMS must use https, but one on this machine will do while we are there too."""
    found = origin(url)
    if found is None:
        raise Invalid(f"{quoted(url, 120)} is not a web address, like https://lms.example.edu.")
    if _is_loopback(found):
        if not _is_loopback(public_url):
            raise Invalid(f"{found} is this machine, and quizgen's public address is not.")
    elif not found.startswith("https:"):
        raise Invalid(f"The LMS must use https, and {found} does not.")
    return found


def with_query(url: str, **parameters: str) -> str:
    parts = urlsplit(url)
    query = "&".join(filter(None, (parts.query, urlencode(parameters))))
    return parts._replace(query=query).geturl()


def _is_loopback(url: str) -> bool:
    host = re.sub(r"^https?://|(:\d+)?$", "", origin(url) or "").strip("[]").rstrip(".")
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return f".{host}".endswith(".localhost")
