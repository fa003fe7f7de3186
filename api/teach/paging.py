"""A long list, a page at a time. `forms.pager` turns the pages."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from flask import request

Item = TypeVar("Item")


class Page(NamedTuple):
    number: int
    last: int


def paged(items: Sequence[Item], size: int) -> tuple[Sequence[Item], Page]:
    """Those on the page that is asked for, or on the nearest that there is."""
    last = max(ceil(len(items) / size), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    return items[(number - 1) * size : number * size], Page(number, last)
