"""Banks that every format's tests export, and the variants behind what was exported."""

import json
import re
from functools import cache
from pathlib import Path

from quizgen.banks import Bank
from quizgen.banks.dealing import Item
from quizgen.banks.reading import read_bank
from quizgen.catalog import Catalog
from quizgen.export.job import Job, Printing
from tests.scale import some

SEED = 918273645546372819
CODE = re.compile(r"\b[0-9A-Z]{4}-[0-9A-Z]{4}\b")

HOSTILE = (
    "a&b &amp; <i>x</i> ]]> {1:SA:=y} {#1} ~z #w =v %50% *u* p|q \\ \\} \\# \\(t\\) $$ "
    "\"d\" 's' r/s\tZoë Ωμέγα Иван 王芳"
)
"""What a reader must see in each place that `hostile` marks."""

HOSTILE_MATHS = r"\{x \mid x < 1\} \# \frac{a}{b} \% \sim"


def hostile(place: str) -> str:
    """Plain text for one place. The places are those that `content/templates/hostile.py` names."""
    return f"{place} {HOSTILE}"


def as_markdown(plain: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", plain)


def bank_of(toml: str) -> Bank:
    return read_bank("sample", toml, "sample.toml", Catalog())


@cache
def every_template(choose=some) -> Bank:
    """A pool for each built-in template that is tried, worth from 1 to 3 points."""
    pools = (
        f'[[pool]]\ntemplates = ["{template.id}"]\npoints = {1 + place % 5 / 2}\n'
        for place, template in enumerate(choose(Catalog().templates()))
    )
    return bank_of('title = "Every template"\n' + "".join(pools))


@cache
def hostile_catalog() -> Catalog:
    return Catalog(Path(__file__).with_name("content"))


@cache
def hostile_bank() -> Bank:
    """Pool 1 has every kind of part, a figure and an attachment; pool 2 has fixed questions."""

    def plain(place: str) -> str:
        return json.dumps(hostile(place), ensure_ascii=False)

    def marked(place: str) -> str:
        return json.dumps(as_markdown(hostile(place)), ensure_ascii=False)

    toml = f"""
        title = {plain("bank")}
        instructions = {marked("instructions")}

        [[pool]]
        title = {plain("pool")}
        templates = ["hostile.kinds"]
        points = 7.5

        [[pool]]
        pick = 2
        points = 2

        [[pool.question]]
        title = "=1+1"
        text = {marked("fixed")}
        options = [{marked("yes")}, {marked("no")}, "-1", "@SUM(A1)"]
        answer = {marked("yes")}

        [[pool.question]]
        text = "Which are even?"
        options = ["1", "2", "3", "4"]
        answer = ["2", "4"]

        [[pool.question]]
        text = "Write $-1.5 \\\\times 10^{{-5}}$ as a decimal."
        answer = -0.000015
    """
    return read_bank("hostile", toml, "hostile.toml", hostile_catalog())


def items_behind(bank: Bank, variants: int, seed: int = SEED) -> dict[str, Item]:
    """By code, what an export with the same arguments holds. `item.variant` has the keys."""
    job = Job(bank, variants, seed, Printing(), lambda _share: None)
    return {item.code: item for _, item in job.all_items()}
