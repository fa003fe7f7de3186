"""From a bank's TOML to a `Bank`, or to an error that says where and what to write instead."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from math import inf
from typing import Any

from quizgen.authoring.stream import Stream
from quizgen.authoring.template import Template
from quizgen.banks.bank import Bank, Drawn, Pool, Source
from quizgen.banks.fixed import read_question
from quizgen.banks.marking import Marking, PartMarking, takes_tolerance
from quizgen.banks.table import TOLERANCE_FIELDS, Table
from quizgen.banks.toml_text import parse
from quizgen.catalog import Catalog
from quizgen.errors import BadPin, TemplateError, UnknownTemplate, quoted, suggest
from quizgen.ladder import USUAL_LADDER, Ladder, read_ladder
from quizgen.numerals import exact_text
from quizgen.outcomes import TOPICS
from quizgen.variant import Part

MAX_BYTES = 1_000_000
MAX_POOLS = 500
MAX_ALTERNATIVES = 10_000

_MARKING_FIELDS = ("evaluated", "follow_through", "tolerance")
_BANK_FIELDS = ("title", "instructions", "hint_ladder", "pool", *_MARKING_FIELDS)
_POOL_FIELDS = (
    *("title", "templates", "outcomes", "topics", "question", "pick", "points"),
    *("pins", "draw", "parts", *_MARKING_FIELDS),
)
# Enough variants to meet the parts that only some of them have.
SAMPLES = 8


class _Budget:
    """Counts the work of reading before it is done. One trial is about one variant drawn."""

    def __init__(self, trials: float) -> None:
        self._most = self._left = trials

    def spend(self, table: Table, trials: float) -> None:
        self._left -= trials
        if self._left < 0:
            raise table.error(
                f"Checking this bank would take over {self._most:,} trial draws. "
                "Use fewer templates, draws or parts."
            )


def read_bank(
    bank_id: str,
    toml: str,
    file: str,
    catalog: Catalog,
    *,
    least_pools: int = 1,
    most_trials: float = inf,
) -> Bank:
    table = Table(parse(toml, file), file, toml).with_fields(_BANK_FIELDS)
    if not least_pools <= len(table.listed("pool")) <= MAX_POOLS:
        raise table.error(f"A bank needs from 1 to {MAX_POOLS} sections headed [[pool]].")
    budget = _Budget(most_trials)
    marking = _marking(table, Marking())
    pools = (
        _pool(each.with_fields(_POOL_FIELDS), number, marking, catalog, budget)
        for number, each in enumerate(table.tables("pool"), 1)
    )
    title = " ".join(table.text("title").split()) or bank_id
    return Bank(bank_id, title, table.text("instructions"), tuple(pools), toml, _ladder(table))


def _ladder(table: Table) -> Ladder:
    try:
        return read_ladder(table.data.get("hint_ladder", USUAL_LADDER))
    except ValueError as error:
        raise table.error(str(error), "hint_ladder") from None


def _marking(table: Table, inherited: Marking) -> Marking:
    tolerance = table.table("tolerance").with_fields(TOLERANCE_FIELDS).tolerance()
    return Marking(
        table.flag("evaluated", inherited.evaluated),
        table.flag("follow_through", inherited.follow_through),
        tolerance or inherited.tolerance,
    )


def _pool(table: Table, number: int, inherited: Marking, catalog: Catalog, budget: _Budget) -> Pool:
    marking = _marking(table, inherited)
    templates = list(dict.fromkeys(_templates(table, catalog)))
    budget.spend(table, len(templates) * (SAMPLES if "parts" in table.data else 1))
    sources: list[Source] = [*_drawn(table, templates, marking, budget)]
    for place, question in enumerate(table.tables("question"), 1):
        sources.append(read_question(question, f"own.pool-{number}-question-{place}", marking))
    if not sources:
        raise table.error("A pool needs templates, outcomes, topics or a [[pool.question]].")
    pick = table.whole("pick", 1, 1, 100)
    if pick > len(sources) > len(templates):
        raise table.error(f"pick is {pick}, but the pool has only {len(sources)}.", "pick")
    topics = {template.topic for template in templates}
    shared_topic = TOPICS.get(topics.pop()) if len(topics) == 1 else None
    usual = sources[0].title if len(sources) == 1 else shared_topic or f"Pool {number}"
    title = " ".join(table.text("title").split()) or usual
    return Pool(number, title, tuple(sources), pick, table.number("points", 1, 0.01, 1000))


def _templates(table: Table, catalog: Catalog) -> Iterator[Template]:
    for name in table.names("templates"):
        try:
            yield catalog.get(name.lower())
        except (UnknownTemplate, TemplateError) as error:
            raise table.error(str(error), name) from None
    everything = cache(catalog.templates)
    for field, of in (("outcomes", lambda t: t.outcomes), ("topics", lambda t: (t.topic,))):
        for name in {each.lower(): each for each in table.names(field)}.values():
            known = sorted({each for template in everything() for each in of(template)})
            wanted = _known(table, name, known, f"There is no {field[:-1]}")
            yield from (template for template in everything() if wanted in of(template))


def _known(table: Table, name: str, known: Collection[str], problem: str) -> str:
    """`name` as it is spelt in `known`."""
    for each in (name, *known):
        if each in known and each.lower() == name.lower():
            return each
    raise table.error(f"{problem} {quoted(name)}. {suggest(name, known)}", name)


def _drawn(
    pool: Table, templates: Sequence[Template], marking: Marking, budget: _Budget
) -> Iterator[Drawn]:
    parameters = list(dict.fromkeys(name for each in templates for name in each.parameters))
    absent = "No template in this pool has the parameter"
    pinned, drawn = pool.table("pins"), pool.table("draw")
    pins = {_known(pinned, n, parameters, absent): value for n, value in pinned.data.items()}
    draws = {_known(drawn, n, parameters, absent): _alternatives(drawn, n) for n in drawn.data}
    budget.spend(pool, sum(map(len, draws.values())) / 50)
    for name in pins.keys() & draws.keys():
        raise drawn.error(f"{name} is in both pins and draw.", name)
    sources = [
        Drawn(
            template,
            marking,
            {name: pins[name] for name in template.parameters if name in pins},
            {name: draws[name] for name in template.parameters if name in draws},
        )
        for template in templates
    ]
    for source in sources:
        _try_pins(pool, source, budget)
    if "parts" not in pool.data:
        yield from sources
        return
    stream = Stream("bank")
    samples = [[source.draw(stream).parts for _ in range(SAMPLES)] for source in sources]
    parts = _parts(pool.table("parts"), [part for each in samples for one in each for part in one])
    for source, variants in zip(sources, samples, strict=True):
        if any(all(p.name in parts and parts[p.name].omit for p in one) for one in variants):
            raise pool.error(f"This leaves {source.id} with no part to answer.", "omit")
        yield Drawn(
            source.template, marking._replace(parts=parts), source.pins, source.alternatives
        )


def _alternatives(table: Table, name: str) -> list[Any]:
    if not isinstance(table.data[name], dict):
        values = table.listed(name)
    else:
        ends = table.table(name).with_fields(("from", "to", "step"))
        if not {"from", "to"} <= ends.data.keys():
            raise ends.error("A range is written like { from = 10, to = 20, step = 2 }.")
        first, last = ends.exact("from"), ends.exact("to")
        if "step" not in ends.data and (first.q != 1 or last.q != 1):
            raise ends.error("A range of decimals needs its step, like step = 0.1.")
        step = ends.exact("step") if "step" in ends.data else first**0
        count = int(((last - first) / step).floor()) + 1 if step > 0 else 0
        values = [exact_text(first + n * step) for n in range(min(count, MAX_ALTERNATIVES + 1))]
    if not 1 <= len(values) <= MAX_ALTERNATIVES:
        raise table.error(f"{name} needs from 1 to {MAX_ALTERNATIVES:,} values to draw.", name)
    return values


def _try_pins(pool: Table, source: Drawn, budget: _Budget) -> None:
    """So that a value that can never be used is found now, and not silently left out."""
    trials = [source] if source.pins else []
    for name, values in source.alternatives.items():
        for value in values if len(values) <= 20 else (values[0], values[-1]):
            one = {**source.alternatives, name: [value]}
            trials.append(Drawn(source.template, Marking(), source.pins, one))
    budget.spend(pool, len(trials))
    for trial in trials:
        try:
            trial.draw(Stream("bank"))
        except BadPin as error:
            raise pool.error(str(error), "pins" if trial is source else "draw") from None


def _parts(table: Table, parts: Sequence[Part]) -> dict[str, PartMarking]:
    names = list(dict.fromkeys(part.name for part in parts))
    markings = {}
    for written in table.data:
        name = _known(table, written, names, "No template in this pool has the part")
        own = table.table(written).with_fields(("weight", "omit", *TOLERANCE_FIELDS))
        keys = [part.key for part in parts if part.name == name]
        if own.tolerance() is not None:
            for key in keys:
                if not takes_tolerance(key):
                    raise own.error(f"{name} is of the kind {key.kind}, which has no tolerance.")
        weight = own.number("weight", 0, 0.01, 1000) or None
        markings[name] = PartMarking(weight, own.tolerance(), own.flag("omit", False))
    return markings
