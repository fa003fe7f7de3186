"""Renders a page, with the headers that every page has."""

from flask import Response, render_template

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    # MathML lays out matrices and aligned equations with style attributes.
    "style-src-attr 'unsafe-inline'",
    "font-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "private, no-cache",
}


def page(name: str, status: int = 200, /, **context: object) -> Response:
    return Response(render_template(name, **context), status, _HEADERS)


def allow(response: Response, directive: str, *sources: str) -> Response:
    """Widen one directive of a page's policy, such as who may frame it."""
    if directive in response.content_security_policy:
        response.content_security_policy[directive] = " ".join(sources)
    return response


def points(value: float) -> str:
    """To two decimal places at most."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def go_to(address: str) -> Response:
    return Response(status=303, headers={**_HEADERS, "Location": address})
