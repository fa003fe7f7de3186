"""Domains of lists, records, mappings and names, built from other domains."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, cast

from quizgen.authoring.domains import Domain, Misfit, as_domain, as_json, one_of
from quizgen.authoring.rejection import require
from quizgen.authoring.stream import Stream

T = TypeVar("T")

_LABEL = re.compile(r"[^\W_](?:[\w .'+-]{0,28}[^\W_]|)\+?")
_LABEL_WORDS = "a name of up to 30 letters, digits, spaces and . ' + - _"


def list_of(item: T, length: int, *, allow: tuple[int, int] | None = None) -> tuple[T, ...]:
    """`length` draws of `item`. The length may be a domain too; a pin's is within `allow`."""
    items, lengths = as_domain(item), length if isinstance(length, Domain) else None
    shortest, longest = allow or ((1, 100) if lengths else (length, length))

    def draw(stream: Stream) -> tuple[T, ...]:
        return tuple(
            [items.draw(stream) for _ in range(lengths.draw(stream) if lengths else length)]
        )

    def accepts() -> str:
        return f"a list of {_span(shortest, longest)} entries, each {items.accepts()}"

    def read(pinned: Any) -> tuple[T, ...]:
        entries = _listed(pinned, shortest, longest, accepts())
        return tuple(_read_within(items, entry, f"entry {n}") for n, entry in enumerate(entries, 1))

    def describe() -> str:
        count = lengths.describe() if lengths else length
        return f"a list of {count} entries, each {items.describe()}"

    return cast(tuple[T, ...], Domain(draw, read, describe, accepts))


def sample(items: Sequence[T], count: int) -> tuple[T, ...]:
    """`count` different items, in random order. The count may be a domain too."""
    counts, pool = count if isinstance(count, Domain) else None, list(items)
    member = as_domain(one_of(*pool))

    def draw(stream: Stream) -> tuple[T, ...]:
        size = counts.draw(stream) if counts else count
        require(size <= len(pool), f"there are {size} items to choose from")
        return tuple(stream.sample(pool, size))

    def accepts() -> str:
        size = "" if counts else f"{count} "
        return (
            f"a list of {size}different entries out of {', '.join(str(as_json(x)) for x in pool)}"
        )

    def read(pinned: Any) -> tuple[T, ...]:
        shortest, longest = (1, len(pool)) if counts else (count, count)
        entries = _listed(pinned, shortest, longest, accepts())
        chosen = [_read_within(member, entry, f"entry {n}") for n, entry in enumerate(entries, 1)]
        if any(entry not in pool or chosen.count(entry) > 1 for entry in chosen):
            raise Misfit(accepts(), pinned)
        return tuple(chosen)

    return cast(tuple[T, ...], Domain(draw, read, accepts, accepts))


def row(*entries: Any) -> tuple[Any, ...]:
    """A short list whose entries each have their own domain, such as [from, to, cost]."""
    domains = [as_domain(entry) for entry in entries]

    def accepts() -> str:
        return f"[{'; '.join(domain.accepts() for domain in domains)}]"

    def read(pinned: Any) -> tuple[Any, ...]:
        pairs = zip(domains, _listed(pinned, len(domains), len(domains), accepts()), strict=True)
        return tuple(_read_within(d, entry, f"entry {n}") for n, (d, entry) in enumerate(pairs, 1))

    def describe() -> str:
        return f"[{'; '.join(domain.describe() for domain in domains)}]"

    return cast(
        tuple[Any, ...],
        Domain(lambda s: tuple([d.draw(s) for d in domains]), read, describe, accepts),
    )


def record(**fields: Any) -> dict[str, Any]:
    """A mapping with exactly these fields, each with its own domain."""
    domains = {name: as_domain(field) for name, field in fields.items()}

    def accepts() -> str:
        return "{" + "; ".join(f"{name}: {d.accepts()}" for name, d in domains.items()) + "}"

    def read(pinned: Any) -> dict[str, Any]:
        if not isinstance(pinned, Mapping) or pinned.keys() != domains.keys():
            raise Misfit(accepts(), pinned)
        return {name: _read_within(d, pinned[name], name) for name, d in domains.items()}

    def describe() -> str:
        return "{" + "; ".join(f"{name}: {d.describe()}" for name, d in domains.items()) + "}"

    def draw(stream: Stream) -> dict[str, Any]:
        return {name: domain.draw(stream) for name, domain in domains.items()}

    return cast(dict[str, Any], Domain(draw, read, describe, accepts))


def mapping(names: Sequence[str], value: T, *, most: int = 30) -> dict[str, T]:
    """A draw of `value` for each name. A pin may have other names, up to `most` of them."""
    values = as_domain(value)

    def accepts() -> str:
        return f"a mapping from up to {most} names, each to {values.accepts()}"

    def read(pinned: Any) -> dict[str, T]:
        if not isinstance(pinned, Mapping) or len(pinned) > most:
            raise Misfit(accepts(), pinned)
        return {
            name if name in names else _read_label(name): _read_within(values, entry, repr(name))
            for name, entry in pinned.items()
        }

    def describe() -> str:
        return f"for each of {', '.join(names)}, {values.describe()}"

    def draw(stream: Stream) -> dict[str, T]:
        return {name: values.draw(stream) for name in names}

    return cast(dict[str, T], Domain(draw, read, describe, accepts))


def label(*names: str) -> str:
    """One of these names, for a node or a column. Any other short, plain name may be pinned."""
    usual = as_domain(one_of(*names))
    return cast(str, Domain(usual.draw, _read_label, usual.describe, lambda: _LABEL_WORDS))


def _read_label(pinned: Any) -> str:
    name = str(pinned) if type(pinned) is int else pinned
    if not (isinstance(name, str) and _LABEL.fullmatch(name)):
        raise Misfit(_LABEL_WORDS, pinned)
    return name


def _listed(pinned: Any, shortest: int, longest: int, wanted: str) -> Sequence[Any]:
    entries = pinned.tolist() if hasattr(pinned, "tolist") else pinned
    if not isinstance(entries, list | tuple) or not shortest <= len(entries) <= longest:
        raise Misfit(wanted, pinned)
    return entries


def _read_within(domain: Domain, pinned: Any, place: str) -> Any:
    try:
        return domain.read(pinned)
    except Misfit as misfit:
        misfit.args = (f"{place} {misfit}",)
        raise


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
